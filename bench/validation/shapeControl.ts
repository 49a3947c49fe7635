// The loops on current and shape, with nothing tuned to the machine, after three upsets.
import { inputSpec } from '../../src/formats/nsfsim/inputSpec';
import { greatestDistance } from '../../src/model/geometry/curves';
import { distance } from '../../src/model/geometry/outline';
import { Scalar } from '../../src/solver/frame';
import type { RunSpec } from '../../src/solver/runSpec';
import type { Solver } from '../../src/solver/solver';
import { sampler } from '../../src/solver/waveform';
import { loadPreset } from '../../src/twins';
import { strictStep } from '../runInput';
import { solverFor } from '../solvers';
import { percentOff, type Check, type Findings } from './check';

const PLASMAS: [twin: string, preset?: string][] = [
  ['d3d2024', 'heating-pulse'],
  ['d3d2024', 'voltage-control'],
  ['iter', 'burning-plasma'],
  ['sparc'],
  ['mastu'],
  ['nstxu'],
];
/** In the loops' own time constants: when the upset comes, and how long the run lasts. */
const [UPSET, LENGTH] = [1, 16];
/** In minor radii. Nearer than this, the slightest imbalance of a double null rounds its corner. */
const NEAR_X_POINT = 0.35;
const UNSETTLED = 'Meanwhile its li rises by a third, and the coils cannot keep that shape any better';
const STEPS = 160;

/** The preset's first state and heating, with its coils' signals frozen, so that the loops do all the work. */
export function underControl(preset: RunSpec): RunSpec {
  const first = <Value extends number | readonly number[]>(
    waveform: Parameters<typeof sampler<Value>>[0],
  ): Value => sampler(waveform, preset.timeStep)(0)!;
  const { radial, vertical } = preset.controllers;
  const sources = Object.entries(preset.sources).map(([name, source]) => [
    name,
    'power' in source ? { ...source, power: first(source.power) } : source,
  ]);
  return {
    ...preset,
    signals: first(preset.signals),
    sources: Object.fromEntries(sources),
    imposed: {},
    controllers: {
      radial: radial && { ...radial, target: undefined },
      vertical: vertical && { ...vertical, target: undefined },
      current: {},
      shape: { gaps: {} },
    },
  };
}

function upsets(solver: Solver, name: string, controlled: RunSpec): Check[] {
  const start = solver.start(controlled);
  const { [Scalar.minorRadius]: a, [Scalar.ip]: ip } = strictStep(start);
  const { xPoints } = start.boundary();
  const outline = start
    .lastClosedSurface(90)
    .filter((point) => xPoints.every((x) => distance(point, x) > NEAR_X_POINT * a));
  const [gaps, timeConstant] = [start.read('gaps'), 1 / start.shapeSpeed];
  const [time, timeStep] = [UPSET * timeConstant, (LENGTH * timeConstant) / STEPS];
  const stepUp = (from: number, to: number): { times: number[]; values: number[] } => ({
    times: [0, time, time + timeStep],
    values: [from, from, to],
  });
  const loops = controlled.controllers;
  const wider = gaps[0] + 0.03 * a;
  const cases: [upset: string, changes: Partial<RunSpec>, current: number, gap?: number][] = [
    ['βp falls by 20 %', { disturbances: { drop: { kind: 'pressureDrop', time, share: 0.2 } } }, ip],
    [
      'the current steps up by 5 %',
      { controllers: { ...loops, current: { target: stepUp(ip, 1.05 * ip) } } },
      1.05 * ip,
    ],
    [
      'the outer gap steps up by 3 %',
      {
        controllers: {
          ...loops,
          shape: { gaps: { outer: stepUp(gaps[0], wider), inner: gaps[1], top: gaps[2] } },
        },
      },
      ip,
      wider,
    ],
  ];
  return cases.map(([upset, changes, current, gap]) => {
    const run = solver.start({ ...controlled, timeStep, steps: STEPS + 1, ...changes });
    while (run.steps <= STEPS && run.step());
    if (run.failure)
      return { name: `${name}: ${upset}`, value: NaN, unit: '%', atMost: 1, detail: run.failure.reason };
    const misses = [gap!, gaps[1], gaps[2]].map((wanted, i) => Math.abs(run.read('gaps')[i] - wanted));
    const shape = (100 * (gap ? Math.max(...misses) : greatestDistance(outline, run.boundary().outline))) / a;
    const off = percentOff(run.read('ip'), current);
    const passesLimit = run.limits.some(({ limit }) => limit === 'current' || limit === 'voltage');
    return {
      name: `${name}: ${upset}`,
      value: passesLimit ? NaN : Math.max(shape, off),
      unit: '%',
      atMost: 1,
      shortfall: solver.machine.key === 'mastu' && !gap ? UNSETTLED : undefined,
      detail: `shape ${shape.toFixed(2)} %, current ${off.toFixed(2)} %, ${((LENGTH - UPSET) * timeConstant).toPrecision(2)} s later`,
    };
  });
}

export async function shapeControl(): Promise<Findings> {
  const checks: Check[] = [];
  for (const [twin, preset] of PLASMAS) {
    const solver = await solverFor(twin);
    const spec = inputSpec(solver.machine, (await loadPreset(twin, preset)).input);
    const name = solver.machine.name + (spec.drives[0] === 'voltage' ? ' under voltage control' : '');
    checks.push(...upsets(solver, name, underControl(spec)));
  }
  return { checks };
}
