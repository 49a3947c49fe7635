// What is kept of a run for showing a design.
import type { Point } from '../../model/geometry/curves';
import { slice } from '../../solver/frame';
import type { Run } from '../../solver/run';

const SCALARS = ['ip', 'q95', 'betan', 'greenwald_fraction', 'flux_consumed', 'li', 'stored_energy'] as const;
type ScalarName = (typeof SCALARS)[number];

/** Of one step, in the scenario's own time. Currents are amperes per turn. */
export type Sample = Record<ScalarName | 'time', number> & {
  boundary: Point[];
  strike_points: Point[];
  currents: number[];
  voltages: number[];
};

export function strikePointsOf(run: Run): Point[] {
  const both: Point[] = [
    [run.read('rstrike_in'), run.read('zstrike_in')],
    [run.read('rstrike_out'), run.read('zstrike_out')],
  ];
  return both.filter(([r]) => Number.isFinite(r));
}

export function sampleOf(run: Run, time: number): Sample {
  const { frame, layout } = run;
  return {
    time,
    ...(Object.fromEntries(SCALARS.map((name) => [name, run.read(name)])) as Record<ScalarName, number>),
    boundary: run.read('separatrix') as unknown as Point[],
    strike_points: strikePointsOf(run),
    currents: [...slice(frame, layout.coilCurrents)],
    voltages: [...slice(frame, layout.coilVoltages)],
  };
}
