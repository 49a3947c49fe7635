// GAMMA against the growth of a small kick in the run itself, and against a run in longer steps.
import { maxBy, mean, minBy, range, sumBy } from 'es-toolkit';
import { inputSpec } from '../../src/formats/nsfsim/inputSpec';
import { signalPerAmpere, totalTurns } from '../../src/model/machine';
import { Scalar } from '../../src/solver/frame';
import type { Run } from '../../src/solver/run';
import type { RunSpec } from '../../src/solver/runSpec';
import type { Solver } from '../../src/solver/solver';
import { sampler } from '../../src/solver/waveform';
import { loadPreset, TWINS } from '../../src/twins';
import { framesOf, strictStep } from '../runInput';
import { solverFor } from '../solvers';
import { percentOff, type Check, type Findings } from './check';

/** In growth times after the kick. Before the window, the wall's own currents still show. */
const WINDOW = [2, 6];
const STEPS_PER_GROWTH_TIME = 10;
/** The first kick's ampere-turns as a share of the plasma current, and the last one's motion in minor radii. */
const KICK = 2e-4;
const MOTION = 5e-3;
const WALL_KICK = 2e-3;
/** Extra heating, as a share of what the preset has, and for what share of the preset's length. */
const HEATING = { power: 1, time: 0.7 };

const RIPPLE = "The grid makes this plasma's rate waver by a fifth while the kick grows";
const SHORTFALLS: Record<string, string | undefined> = {
  d3d2024: 'This plasma grazes the limiter while it changes mode, and has no one rate',
  mastu: RIPPLE,
  pegasus: RIPPLE,
  smart2024: RIPPLE,
};

function firstFrame(solver: Solver, spec: RunSpec): Float64Array {
  return strictStep(solver.start(spec));
}

function heated(spec: RunSpec, first: Float64Array): RunSpec {
  const power = HEATING.power * (first[Scalar.heatingPower] + first[Scalar.ohmicPower]);
  const extra = { kind: 'heating', species: 'ions', power, position: 0, halfWidth: 0.7, degree: 2 } as const;
  return { ...spec, sources: { ...spec.sources, extra } };
}

/** The heights after a step in one coil's signal, and the growth rates that the run reports meanwhile. */
function follow(
  run: Run,
  coil: number,
  signal: number,
  steps: number,
): Record<'heights' | 'rates', number[]> {
  const signalsAt = sampler(run.spec.signals, run.spec.timeStep);
  const frames = Array.from({ length: steps }, () => {
    const signals = signalsAt(run.steps)!.map((value, i) => value + (i === coil ? signal : 0));
    return strictStep(run, { signals }).slice();
  });
  return {
    heights: frames.map((frame) => frame[Scalar.axisZ]),
    rates: frames.map((frame) => frame[Scalar.growthRate]),
  };
}

function trialKick({ machine }: Solver, { start, drives }: RunSpec, coil: number): number {
  const amperes = (KICK * start.plasmaCurrent) / totalTurns(machine.coils[coil]);
  return amperes * signalPerAmpere(machine.coils[coil], drives[coil] === 'voltage');
}

/** Of the curve a·eᵍᵏ + c, since a lasting kick leaves an offset: the g whose best fit has the least relative error. */
function growthPerStep(values: readonly number[]): number {
  const rough = Math.log(values[values.length - 1] / values[0]) / (values.length - 1);
  const misfit = (growth: number): number => {
    const rows = values.map((value, k) => [Math.exp(growth * k) / value, 1 / value]);
    const moment = (i: number, j: number): number => sumBy(rows, (row) => row[i] * (row[j] ?? 1));
    const determinant = moment(0, 0) * moment(1, 1) - moment(0, 1) ** 2;
    const a = (moment(0, 2) * moment(1, 1) - moment(1, 2) * moment(0, 1)) / determinant;
    const c = (moment(1, 2) * moment(0, 0) - moment(0, 2) * moment(0, 1)) / determinant;
    return sumBy(rows, ([rise, one]) => (a * rise + c * one - 1) ** 2);
  };
  return minBy(
    range(100, 300).map((share) => (share / 200) * rough),
    misfit,
  )!;
}

/**
 * Lets go of the plasma at a time, kicks it either way, and compares how fast the two part with GAMMA. Its supplies
 * are ideal, since one that saturates would free its coil's current and brake the fall.
 */
function kick(
  solver: Solver,
  preset: RunSpec,
  time: number,
  firstRate: number,
): [reported: number, seen: number] {
  const timeStep = Math.min(10 * preset.timeStep, 1 / (STEPS_PER_GROWTH_TIME * firstRate));
  const held = Math.max(1, Math.round(time / timeStep));
  const { radial, vertical } = preset.controllers;
  if (vertical?.kind !== 'feedback' || radial?.kind !== 'feedback')
    throw new Error('It needs both feedbacks.');
  const releaseAt = held * timeStep;
  const controllers = {
    radial: { ...radial, releaseAt },
    vertical: { ...vertical, releaseAt, target: undefined },
  };
  const run = solver.start({ ...preset, timeStep, controllers, supplyLimits: 'none' });
  while (run.steps <= held) strictStep(run);

  const [from, to] = WINDOW.map((times) => Math.round(times / (run.frame[Scalar.growthRate] * timeStep)));
  const [coil] = vertical.coils;
  const released = run.checkpoint();
  const after = (signal: number, steps: number): ReturnType<typeof follow> => {
    run.resume(released);
    return follow(run, coil, signal, steps);
  };
  // A freed plasma falls by itself, far beyond a small motion. So find the signal that balances it, ever longer.
  const { [Scalar.axisZ]: height, [Scalar.minorRadius]: minorRadius } = run.frame;
  let [balance, size] = [0, trialKick(solver, preset, coil)];
  for (const steps of [0.4, 0.7, 1].map((share) => Math.round(share * to))) {
    const [plain, pushed] = [0, size].map((push) => after(balance + push, steps).heights[steps - 1]);
    const perMetre = size / (pushed - plain);
    balance -= (plain - height) * perMetre;
    size = perMetre * MOTION * minorRadius * Math.exp((WINDOW[1] * (steps - to)) / to);
  }
  const [up, down] = [size, -size].map((push) => after(balance + push, to));
  const gaps = up.heights.map((height, i) => Math.abs(height - down.heights[i])).slice(from);
  const seen = growthPerStep(gaps) / timeStep;
  return [mean([...up.rates.slice(from), ...down.rates.slice(from)]), seen];
}

/** A plasma that is reported stable must not run away after a kick by a current in the top of its wall. */
function settles(solver: Solver, preset: RunSpec, name: string): Check {
  const top = maxBy(solver.machine.passives, ({ polygon }) => polygon[0][1])!;
  const [up, down] = [1, -1].map((sign) => {
    const wallCurrents = { [top.name]: sign * WALL_KICK * preset.start.plasmaCurrent };
    const controllers = { radial: preset.controllers.radial };
    return framesOf(solver.start({ ...preset, start: { ...preset.start, wallCurrents }, controllers }));
  });
  const gaps = up.map((frame, i) => Math.abs(frame[Scalar.axisZ] - down[i][Scalar.axisZ]));
  const half = preset.steps >> 1;
  const fastest = Math.max(...up.map((frame) => frame[Scalar.growthRate]));
  return {
    name: `${name}: motion in the second half of a run after a kick, against the first`,
    value: (100 * Math.abs(gaps[preset.steps - 1] - gaps[half])) / Math.max(...gaps.slice(0, half)),
    unit: '%',
    atMost: 100,
    detail: `GAMMA is at most ${Number(fastest.toPrecision(2))} /s`,
  };
}

async function checksOf(name: string, twin: string, presetKey?: string): Promise<Check[]> {
  const shortfall = presetKey ? undefined : SHORTFALLS[twin];
  const solver = await solverFor(twin);
  const preset = inputSpec(solver.machine, (await loadPreset(twin, presetKey)).input);
  const first = firstFrame(solver, preset);
  const firstRate = first[Scalar.growthRate];
  if (!preset.controllers.vertical || firstRate === 0) return [settles(solver, preset, name)];

  const length = preset.timeStep * (preset.steps - 1);
  const pairs = [
    kick(solver, preset, 0, firstRate),
    kick(solver, heated(preset, first), HEATING.time * length, firstRate),
  ];
  const [fine, coarse] = [1, 100].map((factor) => {
    const steps = 1 + 300 / factor;
    const spec = { ...heated(preset, first), timeStep: factor * preset.timeStep, steps };
    return framesOf(solver.start(spec))[steps - 1]?.[Scalar.growthRate];
  });
  const against = ([ours, theirs]: number[]): string =>
    `${ours?.toPrecision(3)} against ${theirs?.toPrecision(3)} /s`;
  return [
    {
      name: `${name}: GAMMA against a kick`,
      value: Math.max(...pairs.map(([reported, seen]) => percentOff(reported, seen))),
      unit: '%',
      atMost: 10,
      shortfall,
      detail: `at the start ${against(pairs[0])}; heated ${against(pairs[1])}`,
    },
    {
      name: `${name}: GAMMA in steps 100 times longer`,
      value: percentOff(coarse, fine),
      unit: '%',
      atMost: 10,
      shortfall,
      detail: against([coarse, fine]),
    },
  ];
}

export async function growthRates(): Promise<Findings> {
  const checks: Check[] = [];
  for (const { key, name } of TWINS) checks.push(...(await checksOf(name, key)));
  checks.push(...(await checksOf('DIII-D under voltage control', 'd3d2024', 'voltage-control')));
  checks.push(...(await checksOf('DIII-D in H-mode', 'd3d2024', 'h-mode')));
  return { checks };
}
