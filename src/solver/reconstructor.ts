// Equilibria from magnetic signals. See wasm/plasma/reconstruction.
import { sumBy } from 'es-toolkit';
import type { Point } from '../model/geometry/curves';
import { areaAndCentroid } from '../model/geometry/outline';
import type { TargetShape } from '../model/geometry/targetShape';
import { totalTurns, type Machine } from '../model/machine';
import type { PlasmaInstance } from './bridge/instance';
import { Task } from './bridge/task';
import { equilibriumOf, type Equilibrium } from './equilibrium';
import { frameLayout, Scalar, slice, type FrameLayout } from './frame';
import { isInGroup, type Magnetics, type Measured } from './magnetics';
import type { GridSize } from './runSpec';
import { boundaryOf } from './shapeFit';

const MESH = { profilePoints: 0, outlinePoints: 63 };
/** Of the machine's nominal plasma. */
const SEED_SIZE = 0.7;
/** The ampere-turns that a coil without a measurement is expected to carry, in plasma currents. */
const FREE_COIL = 10;

export interface Residual {
  kind: 'ip' | 'coil' | 'wall' | 'loop' | 'probe';
  name: string;
  measured: number;
  sigma: number;
  fitted: number;
}

/** For signals with the signs and the wall's groups of its first. Each fit starts from the last. */
export class Reconstructor {
  readonly layout: FrameLayout;
  private readonly task: Task;
  private readonly groups: string[];
  private last: Magnetics;

  /** @internal Get one from `Solver.reconstructor`. */
  constructor(
    instance: PlasmaInstance,
    readonly machine: Machine,
    private readonly gridSize: GridSize,
    private readonly first: Magnetics,
  ) {
    const { coils, passives, nominal, limiter } = machine;
    this.last = first;
    this.groups = Object.keys(first.passive_currents);
    const conductors = [...coils, ...passives];
    const members = [
      ...coils.map((coil) => conductors.map((each) => Number(each === coil))),
      ...this.groups.map((group) =>
        conductors.map(({ name }, i) => Number(i >= coils.length && isInGroup(name, group))),
      ),
    ];
    const guess = {
      r: nominal.r0,
      z: areaAndCentroid(limiter).centroid[1],
      halfWidth: SEED_SIZE * nominal.a,
      halfHeight: SEED_SIZE * nominal.a * nominal.kappa,
    };
    const spec = {
      start: {
        plasmaCurrent: first.ip[0],
        toroidalField: first.b_tor,
        fieldRadius: first.b_tor_radius,
        guess,
      },
      mesh: MESH,
      circuits: members.map((flags) => ({ shares: flags.map((flag) => flag / sumBy(flags, Number)) })),
    };
    this.layout = frameLayout(machine, spec);
    this.task = new Task(instance, spec, this.layout, 'startReconstruction');
  }

  /** Of the last fit that succeeded. The next overwrites it. */
  get frame(): Float64Array {
    return this.task.frame;
  }

  suits({ ip, b_tor, b_tor_radius, passive_currents }: Magnetics): boolean {
    const { first } = this;
    return (
      ip[0] * first.ip[0] > 0 &&
      b_tor * first.b_tor > 0 &&
      b_tor_radius === first.b_tor_radius &&
      Object.keys(passive_currents).join() === this.groups.join()
    );
  }

  /** @returns whether it found an equilibrium */
  fit(magnetics: Magnetics): boolean {
    const { coils, flux_loops: loops, probes } = this.machine;
    const { ip } = magnetics;
    const sign = Math.sign(ip[0]);
    const of = (given: Record<string, Measured>, name: string, sigma = Infinity): Measured =>
      Object.hasOwn(given, name) ? given[name] : [0, sigma];
    const signals = [
      ...loops.map(({ name }) => of(magnetics.flux_loops, name).map((flux) => 2 * Math.PI * flux)),
      ...probes.map(({ name }) => of(magnetics.probes, name)),
      ip,
    ];
    const circuits = [
      ...coils.map((coil) =>
        of(magnetics.coil_currents, coil.name, (FREE_COIL * Math.abs(ip[0])) / totalTurns(coil)),
      ),
      ...this.groups.map((group) => magnetics.passive_currents[group]),
    ];
    const isFound = this.task.reconstruct({
      vacuumF: Math.abs(magnetics.b_tor) * magnetics.b_tor_radius,
      loops: loops.length,
      reference: loops.findIndex(({ name }) => name === magnetics.flux_reference),
      values: signals.map(([value]) => sign * value),
      weights: signals.map(([, sigma]) => 1 / sigma),
      priors: circuits.map(([value]) => sign * value),
      trusts: circuits.map(([, sigma]) => 1 / sigma),
    });
    if (!isFound) return false;
    this.last = magnetics;
    this.task.readFrame()[Scalar.time] = magnetics.time;
    return true;
  }

  /** For each measurement of the last fit. */
  residuals(): Residual[] {
    const { frame, layout, machine, last } = this;
    const rows = (
      kind: Residual['kind'],
      given: Record<string, Measured>,
      read: (name: string) => number,
    ): Residual[] =>
      Object.entries(given).map(([name, [measured, sigma]]) => ({
        kind,
        name,
        measured,
        sigma,
        fitted: read(name),
      }));
    const named =
      (parts: { name: string }[], values: Float64Array) =>
      (name: string): number =>
        values[parts.findIndex((part) => part.name === name)];
    const flux = named(machine.flux_loops, slice(frame, layout.loops));
    const reference = (name: string): number =>
      last.flux_reference === undefined || name === last.flux_reference ? 0 : flux(last.flux_reference);
    const wall = slice(frame, layout.passiveCurrents);
    return [
      ...rows('ip', { ip: last.ip }, () => frame[Scalar.ip]),
      ...rows('coil', last.coil_currents, named(machine.coils, slice(frame, layout.coilCurrents))),
      ...rows('wall', last.passive_currents, (group) =>
        machine.passives.reduce((sum, { name }, i) => sum + (isInGroup(name, group) ? wall[i] : 0), 0),
      ),
      ...rows('loop', last.flux_loops, (name) => (flux(name) - reference(name)) / (2 * Math.PI)),
      ...rows('probe', last.probes, named(machine.probes, slice(frame, layout.probes))),
    ];
  }

  equilibrium(): Equilibrium {
    return equilibriumOf(this.frame, this.task.fluxFrame(this.gridSize), this, this.first.b_tor_radius);
  }

  lastClosedSurface(points: number): Point[] {
    return this.task.lastClosedSurface(points);
  }

  boundary(): TargetShape {
    return boundaryOf(this.task);
  }
}
