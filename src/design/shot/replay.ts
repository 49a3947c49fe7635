// A shot run again from its measured currents. The boundary, the wall's currents and the sensors are then predictions.
import { range } from 'es-toolkit';
import { tableAt } from '../../formats/geqdsk/geqdsk';
import type { Shot, Signals } from '../../formats/imas';
import { signalPerAmpere, type Machine } from '../../model/machine';
import { quantity } from '../../model/text/digits';
import type { Equilibrium } from '../../solver/equilibrium';
import { Scalar, slice } from '../../solver/frame';
import type { Magnetics } from '../../solver/magnetics';
import type { RunSpec } from '../../solver/runSpec';
import type { Solver } from '../../solver/solver';
import { DesignError } from '../trial';
import type { Work } from '../work';
import type { Reconstructed, ReconstructedSlice } from './reconstruct';

/** [s] Well within the time in which a wall's currents decay. */
export const REPLAY_STEP = 1e-3;
const LEAST_STEPS = 100;
const MOST_STEPS = 100_000;
/** About this many equilibria are kept. */
const KEPT = 50;
const TABLE_LEVELS = range(33).map((i) => i / 32);

/** In SI units. Currents are linear between `times`, and profiles and heights between `profile_times`. */
export interface Recording {
  b_tor: number;
  b_tor_radius: number;
  times: number[];
  /** Amperes per turn, for each coil. */
  coil_currents: number[][];
  ip: number[];
  profile_times: number[];
  psi_norm: number[];
  pprime: number[][];
  ffprime: number[][];
  axis_height: number[];
  initial_passive_currents?: Record<string, number>;
}

/** Measured currents cannot hold an elongated plasma, so an artificial field keeps the axis at the measured height. */
export function replaySpec({ coils, nominal }: Machine, given: Recording, timeStep = REPLAY_STEP): RunSpec {
  const since = (times: number[]): number[] => times.map((time) => time - given.times[0]);
  const [times, profileTimes] = [since(given.times), since(given.profile_times)];
  const tables = (all: number[][]): RunSpec['imposed']['pprime'] => ({
    times: profileTimes,
    values: all.map((values) => ({ rho: given.psi_norm, values })),
  });
  return {
    timeStep,
    steps: Math.round(times.at(-1)! / timeStep) + 1,
    start: {
      plasmaCurrent: given.ip[0],
      toroidalField: given.b_tor,
      fieldRadius: given.b_tor_radius,
      guess: { r: nominal.r0, z: given.axis_height[0] },
      currentProfile: {
        kind: 'tables',
        psiNorm: given.psi_norm,
        pprime: given.pprime[0],
        ffprime: given.ffprime[0],
      },
      wallCurrents: given.initial_passive_currents,
    },
    plasma: { kind: 'lumped', resistance: 0 },
    drives: coils.map(() => 'current'),
    signals: {
      times,
      values: times.map((_, k) => coils.map((coil, i) => given.coil_currents[i][k] * signalPerAmpere(coil))),
    },
    sources: {},
    controllers: {
      vertical: { kind: 'artificialField', target: { times: profileTimes, values: given.axis_height } },
    },
    imposed: {
      plasmaCurrent: { times, values: given.ip },
      pprime: tables(given.pprime),
      ffprime: tables(given.ffprime),
    },
    mesh: { profilePoints: 24, ratio: 1, outlinePoints: 63 },
  };
}

export interface FittedTime {
  magnetics: Magnetics;
  fit: ReconstructedSlice;
}

/** Without the times at which no equilibrium was found. */
export const fittedTimes = (signals: readonly Magnetics[], results: readonly Reconstructed[]): FittedTime[] =>
  results.flatMap((fit, i) => ('reason' in fit ? [] : { fit, magnetics: signals[i] }));

/** A coil's current is the measured one where there is one. */
function recordingOf({ coils, passives }: Machine, fitted: readonly FittedTime[]): Recording {
  const times = fitted.map(({ fit }) => fit.time);
  const table = (name: 'pprime' | 'ffprime'): number[][] =>
    fitted.map(({ fit: { equilibrium } }) =>
      TABLE_LEVELS.map((level) => Math.sign(equilibrium.ip) * tableAt(equilibrium.tables[name], level)),
    );
  const [{ magnetics: first, fit }] = fitted;
  return {
    ...{ times, profile_times: times, b_tor: first.b_tor, b_tor_radius: first.b_tor_radius },
    coil_currents: coils.map(({ name }, i) =>
      fitted.map(({ magnetics, fit }) => magnetics.coil_currents[name]?.[0] ?? fit.coil_currents[i]),
    ),
    ip: fitted.map(({ magnetics }) => magnetics.ip[0]),
    ...{ psi_norm: TABLE_LEVELS, pprime: table('pprime'), ffprime: table('ffprime') },
    axis_height: fitted.map(({ fit }) => fit.figures.zmaxis),
    initial_passive_currents: Object.fromEntries(
      passives.map(({ name }, i) => [name, fit.passive_currents[i]]),
    ),
  };
}

/** The reconstruction with the signals that all of its times have. */
export function measuredShot(machine: Machine, fitted: readonly FittedTime[]): Shot {
  const column = (read: (magnetics: Magnetics) => number): Float64Array =>
    Float64Array.from(fitted, ({ magnetics }) => read(magnetics));
  const each = (
    parts: readonly { name: string }[],
    read: (magnetics: Magnetics, name: string) => number,
  ): Signals['loops'] =>
    parts
      .map(({ name }) => column((magnetics) => read(magnetics, name)))
      .map((values) => (values.every(Number.isFinite) ? values : undefined));
  const signals = {
    time: column(({ time }) => time),
    ip: column(({ ip }) => ip[0]),
    coilCurrents: each(machine.coils, ({ coil_currents }, name) => coil_currents[name]?.[0]),
    loops: each(
      machine.flux_loops,
      ({ flux_loops, flux_reference: reference }, name) =>
        2 *
        Math.PI *
        (flux_loops[name]?.[0] +
          (reference === undefined || reference === name ? 0 : flux_loops[reference]?.[0])),
    ),
    probes: each(machine.probes, ({ probes }, name) => probes[name]?.[0]),
  };
  return {
    comment: `Reconstructed from magnetic signals on ${machine.name}`,
    equilibria: fitted.map(({ fit }) => fit.equilibrium),
    parts: { machine, signals },
  };
}

/** Throws a `DesignError` if the plasma is lost. */
export function* replayShot(solver: Solver, fitted: readonly FittedTime[]): Work<Shot> {
  const { machine } = solver;
  const recording = recordingOf(machine, fitted);
  const [start, length] = [recording.times[0], recording.times.at(-1)! - recording.times[0]];
  if (!(length > 0)) throw new DesignError('A replay needs the signals of at least two times.');
  if (length > MOST_STEPS * REPLAY_STEP)
    throw new DesignError(`A replay may last ${MOST_STEPS * REPLAY_STEP} s. Are the times in seconds?`);
  const intervals = Math.max(LEAST_STEPS, Math.round(length / REPLAY_STEP));
  const run = solver.start(replaySpec(machine, recording, length / intervals));
  const equilibria: Equilibrium[] = [];
  const frames: Float64Array[] = [];
  for (let step = 0; step <= intervals; step++) {
    yield step / intervals;
    const time = start + (step * length) / intervals;
    if (!run.step())
      throw new DesignError(
        `The replay loses its plasma at ${quantity(time, 's', 6)}. Check the coils' currents there.`,
      );
    if (step % Math.round(intervals / KEPT) !== 0 && step < intervals) continue;
    equilibria.push({ ...run.equilibrium(), time });
    frames.push(run.frame.slice());
  }
  const each = (slot: 'coilCurrents' | 'passiveCurrents' | 'loops' | 'probes'): Float64Array[] =>
    range(run.layout[slot].length).map((i) =>
      Float64Array.from(frames, (frame) => slice(frame, run.layout[slot])[i]),
    );
  const signals = {
    time: Float64Array.from(equilibria, ({ time }) => time),
    ip: Float64Array.from(frames, (frame) => frame[Scalar.ip]),
    ...{
      coilCurrents: each('coilCurrents'),
      passiveCurrents: each('passiveCurrents'),
      loops: each('loops'),
      probes: each('probes'),
    },
  };
  return {
    comment: `Replayed from measured currents on ${machine.name}, with the axis held at its measured height`,
    equilibria,
    parts: { machine, signals },
  };
}
