// The cases that hold a real shot's signals.
import { range, sum, sumBy } from 'es-toolkit';
import { reconstructShot } from '../../src/design/shot/reconstruct';
import { REPLAY_STEP, replaySpec } from '../../src/design/shot/replay';
import { finish } from '../../src/design/work';
import { fluxAt } from '../../src/formats/geqdsk/boundary';
import { tableAt } from '../../src/formats/geqdsk/geqdsk';
import type { Point } from '../../src/model/geometry/curves';
import { boundsOf, encloses } from '../../src/model/geometry/outline';
import type { Equilibrium } from '../../src/solver/equilibrium';
import { Scalar, slice } from '../../src/solver/frame';
import { readMagnetics } from '../../src/solver/magnetics';
import type { Solver } from '../../src/solver/solver';
import { strictStep } from '../runInput';
import { MU0 } from '../settings';
import type { ReplayInput, Results } from './format';

const CENTROID_POINTS = 100;

function centroidOf({ psi, psiAxis, psiSeparatrix, tables }: Equilibrium, boundary: Point[]): Point {
  const { left, right, bottom, top } = boundsOf(boundary);
  const shares = range(CENTROID_POINTS).map((i) => (i + 0.5) / CENTROID_POINTS);
  const points = shares
    .flatMap((u) => shares.map((v): Point => [left + u * (right - left), bottom + v * (top - bottom)]))
    .filter((point) => encloses(boundary, point));
  const currents = points.map((point) => {
    const psiNorm = Math.max(0, (fluxAt(psi, point) - psiAxis) / (psiSeparatrix - psiAxis));
    return point[0] * tableAt(tables.pprime, psiNorm) + tableAt(tables.ffprime, psiNorm) / (MU0 * point[0]);
  });
  const mean = (axis: number): number =>
    sum(points.map((point, i) => point[axis] * currents[i])) / sum(currents);
  return [mean(0), mean(1)];
}

export function solveReconstruction(solver: Solver, input: unknown): Results {
  const [result] = finish(reconstructShot(solver, [readMagnetics(input, solver.machine)], false));
  if ('reason' in result) throw new Error(result.reason);
  const { figures, equilibrium, boundary, diverted, chi2, coil_currents } = result;
  return {
    ...{ boundary, diverted, chi2, coil_currents },
    ip: figures.ip,
    x_points: diverted ? [equilibrium.xPoints[0]] : [],
    current_centroid: centroidOf(equilibrium, boundary),
    minor_radius: figures.aminor,
    r_geo: figures.rgeo,
    elongation: figures.kappa,
    volume: figures.volume,
    q95: figures.q95,
    beta_p_plus_half_li: figures.betap_plus_half_li,
    psi_boundary: equilibrium.psiSeparatrix,
    axis: equilibrium.axis,
    li: figures.li,
    beta_p: figures.betap,
  };
}

export function solveReplay(solver: Solver, input: ReplayInput): Results {
  const { flux_loops: loops, probes } = solver.machine;
  const profileTimes = input.profile_times.map((time) => time - input.times[0]);
  const run = solver.start(replaySpec(solver.machine, input));
  const slices = profileTimes.map((time) => {
    while (run.steps <= Math.round(time / REPLAY_STEP)) strictStep(run);
    const { frame, layout } = run;
    const read = (parts: { name: string }[], values: Float64Array, name?: string): number =>
      name === undefined ? 0 : values[parts.findIndex((part) => part.name === name)];
    const flux = (name?: string): number => read(loops, slice(frame, layout.loops), name) / (2 * Math.PI);
    return {
      axis: [frame[Scalar.axisR], frame[Scalar.axisZ]],
      boundary: run.boundary().outline,
      elongation: frame[Scalar.elongation],
      q95: frame[Scalar.q95],
      li: frame[Scalar.internalInductance],
      beta_p: frame[Scalar.poloidalBeta],
      psi_boundary: frame[Scalar.psiSeparatrix],
      passive_current: sumBy([...slice(frame, layout.passiveCurrents)], Number),
      flux_loops: input.flux_loop_names.map(
        (name) => flux(name) - (name === input.flux_reference ? 0 : flux(input.flux_reference)),
      ),
      probes: input.probe_names.map((name) => read(probes, slice(frame, layout.probes), name)),
    };
  });
  return Object.fromEntries(
    (Object.keys(slices[0]) as (keyof (typeof slices)[0])[]).map((key) => [
      key,
      slices.map((each) => each[key]),
    ]),
  );
}
