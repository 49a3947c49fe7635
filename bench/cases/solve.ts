import { signalPerAmpere } from '../../src/model/machine';
import { FLUX_TABLE_POINTS } from '../../src/solver/bridge/codes';
import { passiveResistance } from '../../src/solver/bridge/conductors';
import { Scalar, slice } from '../../src/solver/frame';
import type { Run } from '../../src/solver/run';
import type { CoilDrive, RunSpec } from '../../src/solver/runSpec';
import type { Solver } from '../../src/solver/solver';
import { strictStep } from '../runInput';
import { plainSpec } from '../settings';
import type { Case, EvolveInput, GrowthInput, PlasmaInput, Results, VacuumInput } from './format';
import { solveReconstruction, solveReplay } from './measured';

/** X-points are listed up to this normalised flux. */
const NEAR_SEPARATRIX = 1.05;

const sum = (values: Iterable<number>): number => [...values].reduce((a, b) => a + b, 0);

/** A lumped plasma without feedback, whose coils start at the input's currents. */
export function lumpedSpec(
  { machine }: Solver,
  input: PlasmaInput,
  drive: CoilDrive,
  resistance = 0,
  timeStep = 1e-4,
): RunSpec {
  const { r, z, half_width, half_height } = input.initial_guess;
  return plainSpec(
    input.coil_currents.map((current, i) => current * signalPerAmpere(machine.coils[i], drive === 'voltage')),
    {
      plasmaCurrent: input.ip,
      toroidalField: input.b_tor,
      fieldRadius: input.b_tor_radius,
      guess: { r, z, halfWidth: half_width, halfHeight: half_height },
      currentProfile: {
        kind: 'tables',
        psiNorm: input.psi_norm,
        pprime: input.pprime,
        ffprime: input.ffprime,
      },
    },
    { timeStep, plasma: { kind: 'lumped', resistance }, drives: input.coil_currents.map(() => drive) },
  );
}

function solveStatic(solver: Solver, input: PlasmaInput): Results {
  const run = solver.start(lumpedSpec(solver, input, 'current'));
  const frame = strictStep(run);
  const { q, pressure } = run.fluxFrame();
  const diverted = frame[Scalar.diverted] === 1;
  const first = [frame[Scalar.xPoint1R], frame[Scalar.xPoint1Z]];
  const second = [frame[Scalar.xPoint2R], frame[Scalar.xPoint2Z]];
  const [axis, edge] = [frame[Scalar.psiAxis], frame[Scalar.psiSeparatrix]];
  const secondIsNear = (frame[Scalar.psiXPoint2] - axis) / (edge - axis) < NEAR_SEPARATRIX;
  return {
    diverted,
    axis: [frame[Scalar.axisR], frame[Scalar.axisZ]],
    psi_axis: axis,
    psi_boundary: edge,
    ...(diverted
      ? { x_points: secondIsNear ? [first, second] : [first] }
      : { x_points: [], limiter_contact: first }),
    r_geo: frame[Scalar.geometricR],
    minor_radius: frame[Scalar.minorRadius],
    elongation: frame[Scalar.elongation],
    triangularity_upper: frame[Scalar.upperTriangularity],
    triangularity_lower: frame[Scalar.lowerTriangularity],
    triangularity: frame[Scalar.triangularity],
    q50: q[(FLUX_TABLE_POINTS - 1) / 2],
    q95: frame[Scalar.q95],
    li: frame[Scalar.internalInductance],
    beta_p: frame[Scalar.poloidalBeta],
    volume: frame[Scalar.volume],
    pressure_axis: pressure[0],
    boundary: run.lastClosedSurface(64),
    flux_loops: Array.from(slice(frame, run.layout.loops), (flux) => flux / (2 * Math.PI)),
    probes: Array.from(slice(frame, run.layout.probes)),
  };
}

function solveGrowth(solver: Solver, input: GrowthInput): Results {
  const rate = (plasmaCurrent?: number): number => {
    const run = solver.start(lumpedSpec(solver, input, 'voltage', input.plasma_resistance));
    return strictStep(run, { imposed: { plasmaCurrent } })[Scalar.growthRate];
  };
  return { growth_rate: rate(), growth_rate_fixed_ip: rate(input.ip) };
}

/** Steps through a case, `divisions` steps to each of its own, and yields each of those frames from time 0. */
export function* evolve(
  solver: Solver,
  input: EvolveInput,
  divisions = 1,
  longestStride?: number,
): Generator<Run> {
  const spec = lumpedSpec(solver, input, 'voltage', input.plasma_resistance, input.dt / divisions);
  const run = solver.start({ ...spec, longestStride });
  strictStep(run);
  yield run;
  for (let step = 1; step <= input.steps; step++) {
    const segment = input.voltage_segments.find(({ until_step }) => step <= until_step);
    if (!segment) throw new Error(`No voltage segment covers step ${step}.`);
    for (let i = 0; i < divisions; i++) strictStep(run, { signals: segment.voltages });
    yield run;
  }
}

function solveEvolve(solver: Solver, input: EvolveInput): Results {
  const steps = Array.from(evolve(solver, input), ({ frame, layout }) => ({ frame: frame.slice(), layout }));
  const { layout } = steps[0];
  const frames = input.times.map((time) => {
    const step = steps[Math.round(time / input.dt)];
    if (!step) throw new Error(`The time ${time} s lies outside the run.`);
    return step.frame;
  });
  return {
    ip: frames.map((frame) => frame[Scalar.ip]),
    axis_r: frames.map((frame) => frame[Scalar.axisR]),
    axis_z: frames.map((frame) => frame[Scalar.axisZ]),
    passive_current: frames.map((frame) => sum(slice(frame, layout.passiveCurrents))),
    coil_currents: input.coil_currents.map((_, i) =>
      frames.map((frame) => slice(frame, layout.coilCurrents)[i]),
    ),
    diverted: frames.map((frame) => frame[Scalar.diverted] === 1),
  };
}

function solveVacuum(solver: Solver, input: VacuumInput): Results {
  const { coils, passives } = solver.machine;
  const currents = solver.vacuumCurrents(input.voltages, input.times);
  const indexOf = (name: string): number => {
    const index = [...coils, ...passives].findIndex((conductor) => conductor.name === name);
    if (index < 0) throw new Error(`The machine has no conductor named "${name}".`);
    return index;
  };
  return {
    coil_currents: coils.map((_, i) => currents.map((atTime) => atTime[i])),
    passive_current: currents.map((atTime) => sum(atTime.slice(coils.length))),
    passive_times: solver.wallTimes().slice(0, 3),
    inductances: input.inductance_pairs.map(([a, b]) => solver.inductance(indexOf(a), indexOf(b))),
    passive_parallel_resistance: 1 / sum(passives.map((passive) => 1 / passiveResistance(passive))),
  };
}

export function solveCase(solver: Solver, { kind, input }: Exclude<Case, { kind: 'transport' }>): Results {
  if (kind === 'reconstruct') return solveReconstruction(solver, input);
  const perCoil = kind === 'vacuum' ? input.voltages : input.coil_currents;
  const { name, coils } = solver.machine;
  if (perCoil.length !== coils.length)
    throw new Error(`${name} has ${coils.length} coils, not ${perCoil.length}.`);
  switch (kind) {
    case 'static':
      return solveStatic(solver, input);
    case 'growth':
      return solveGrowth(solver, input);
    case 'evolve':
      return solveEvolve(solver, input);
    case 'replay':
      return solveReplay(solver, input);
    case 'vacuum':
      return solveVacuum(solver, input);
  }
}
