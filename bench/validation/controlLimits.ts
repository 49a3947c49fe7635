// Where the linear model says that saturation and delay must lose the plasma, against where the solver loses it.
import { Matrix, solve } from 'ml-matrix';
import { analyseControl } from '../../src/design/control';
import { marginsOf } from '../../src/design/control/margins';
import { inputSpec } from '../../src/formats/nsfsim/inputSpec';
import type { LinearModel } from '../../src/solver/linearModel';
import type { RunSpec } from '../../src/solver/runSpec';
import type { Solver } from '../../src/solver/solver';
import { loadPreset } from '../../src/twins';
import { strictStep } from '../runInput';
import { solverFor } from '../solvers';
import { percentOff, type Check, type Findings } from './check';

/** The vertical loop's supplies are given these volts, so that what they can recover is a small displacement. */
const PLASMAS: [twin: string, preset: string | undefined, voltage: number][] = [
  ['d3d2024', 'heating-pulse', 600],
  ['iter', undefined, 200],
  ['sparc', undefined, 300],
];
const STEPS_PER_GROWTH_TIME = 20;
/** In growth times. */
const LENGTH = { free: 2, saturation: 10, delay: 24 };
/** In minor radii. */
const [SMALL, FAR] = [2e-3, 0.25];
/** Of the proportional controller, over the least that holds the plasma. */
const GAIN = 1.5;
const ROUNDS = 5;

/** The value from which `isLost`, sought within a factor of 1.6 of the prediction. */
function against(name: string, predicted: number, unit: string, isLost: (value: number) => boolean): Check {
  let [low, high] = [predicted / 1.6, 1.6 * predicted];
  for (let round = 0; round < ROUNDS; round++) {
    const middle = Math.sqrt(low * high);
    if (isLost(middle)) high = middle;
    else low = middle;
  }
  const seen = Math.sqrt(low * high);
  const detail = `${(1e3 * seen).toPrecision(3)} against ${(1e3 * predicted).toPrecision(3)} ${unit}`;
  return { name, value: percentOff(seen, predicted), unit: '%', atMost: 15, detail };
}

/** Of the axis's height to a pattern of signals: C·(iω − A)⁻¹·B + D. */
function heightResponse(
  { A, B, C, D, output_names }: LinearModel,
  pattern: number[],
  omega: number,
): number[] {
  const [n, row] = [A.length, output_names.indexOf('zmaxis')];
  const [push, turn] = [Matrix.columnVector(pattern), Matrix.eye(n, n, omega)];
  const decay = new Matrix(A).neg();
  const system = Matrix.zeros(2 * n, 2 * n)
    .setSubMatrix(decay, 0, 0)
    .setSubMatrix(decay, n, n)
    .setSubMatrix(turn, n, 0)
    .setSubMatrix(turn.neg(), 0, n);
  const state = solve(
    system,
    Matrix.zeros(2 * n, 1).setSubMatrix(new Matrix(B).mmul(push), 0, 0),
  ).to1DArray();
  const read = (weights: number[], values: number[]): number =>
    weights.reduce((sum, weight, i) => sum + weight * values[i], 0);
  return [read(C[row], state) + read(D[row], pattern), read(C[row], state.slice(n))];
}

function checksOf(solver: Solver, spec: RunSpec, voltage: number): Check[] {
  const { machine } = solver;
  const { radial, vertical } = spec.controllers;
  const coils = vertical?.kind === 'feedback' ? vertical.coils : [];
  const withSupply = (supply: object): RunSpec => ({
    ...spec,
    supplies: Object.fromEntries(coils.map((coil) => [machine.coils[coil].name, supply])),
  });
  const first = solver.start(withSupply({ voltage }));
  strictStep(first);
  const { poles, recoverable } = analyseControl(first, { withStepResponses: false });
  const [model, rate, a, z] = [first.linearModel(), poles[0][0], first.read('aminor'), first.read('zmaxis')];
  const timeStep = 1 / (STEPS_PER_GROWTH_TIME * rate);

  function heights(trial: RunSpec, height: number, growthTimes: number): number[] {
    const run = solver.start({
      ...trial,
      timeStep,
      disturbances: { kick: { kind: 'displacement', time: 0, height } },
    });
    const all: number[] = [];
    while (all.length <= growthTimes * STEPS_PER_GROWTH_TIME) {
      if (!run.step() || Math.abs(run.read('zmaxis') - z) > FAR * a) return [0, Infinity];
      all.push(run.read('zmaxis') - z);
    }
    return all;
  }
  // A kick also stirs modes that die at once, so the unstable one's share of it is measured.
  const [up, down] = [SMALL, -SMALL].map((share) =>
    heights({ ...spec, controllers: { radial } }, share * a, LENGTH.free).at(-1)!,
  );
  const share = ((up - down) * Math.exp(-LENGTH.free)) / (2 * SMALL * a);
  const escapes = (height: number): boolean =>
    [height, -height].some(
      (mode) => Math.abs(heights(withSupply({ voltage }), mode / share, LENGTH.saturation).at(-1)!) > height,
    );

  const pattern = machine.coils.map((_, coil) => (coil === coils[0] ? 1 : coil === coils[1] ? -1 : 0));
  const gain = -GAIN / heightResponse(model, pattern, rate / 20)[0];
  const response = [0.1, 0.25, 0.5, 0.75, 1, 1.4, 2, 3, 5, 20].map((factor) => {
    const [real, imaginary] = heightResponse(model, pattern, factor * rate);
    return { omega: factor * rate, real: gain * real, imaginary: gain * imaginary };
  });
  const rows = coils.map((coil) => ({
    input: 'zmaxis',
    output: `signals.${machine.coils[coil].name}`,
    p: gain * pattern[coil],
    i: 0,
    d: 0,
    filter: 0,
  }));
  function ringsUp(delay: number): boolean {
    // The controller acts a step after its reading, which is part of the delay.
    const trial: RunSpec = {
      ...withSupply({ delay: delay - timeStep }),
      supplyLimits: 'none',
      controllers: { radial, own: { height: { kind: 'pid', rows } } },
    };
    const [high, low] = [SMALL, -SMALL].map((size) => heights(trial, size * a, LENGTH.delay));
    const gaps = high.map((height, i) => Math.abs(height - (low[i] ?? Infinity)));
    const half = gaps.length >> 1;
    return !(Math.max(...gaps.slice(half)) < Math.max(...gaps.slice(0, half)));
  }
  return [
    against(
      `${machine.name}: largest displacement that ${voltage} V recover`,
      recoverable!.height,
      'mm',
      escapes,
    ),
    against(
      `${machine.name}: longest delay under a proportional controller`,
      marginsOf(response).delay,
      'ms',
      ringsUp,
    ),
  ];
}

export async function controlLimits(): Promise<Findings> {
  const checks: Check[] = [];
  for (const [twin, key, voltage] of PLASMAS) {
    const solver = await solverFor(twin);
    checks.push(...checksOf(solver, inputSpec(solver.machine, (await loadPreset(twin, key)).input), voltage));
  }
  return { checks };
}
