// A scenario that asks for what a run did.
import { omit, pick, range, uniq } from 'es-toolkit';
import {
  AVERAGE_KEYS,
  EXTENSION_KEY,
  HEATER_KEYS,
  PROFILE_KEYS,
  type SimulationInput,
} from '../../formats/nsfsim/input';
import { readInput } from '../../formats/nsfsim/readInput';
import { StepSchedule } from '../../formats/nsfsim/schedule';
import { toRunSpec } from '../../formats/nsfsim/toSpec';
import {
  DESIGNED_KEYS,
  readScenario,
  SCENARIO_LIMITS,
  type Scenario,
  type ScenarioShape,
} from '../../formats/scenario';
import { tidy } from '../../formats/scenario/shapeOfEquilibrium';
import { greatestDistance, type Point } from '../../model/geometry/curves';
import { rounded } from '../../model/text/digits';
import type { Run } from '../../solver/run';
import type { Solver } from '../../solver/solver';
import { DesignError } from '../trial';
import type { Work } from '../work';

const POINTS = 24;
const INTERVALS = 4;
/** In minor radii: a shape that has moved less keeps its name. */
const SAME_SHAPE = 0.015;
const KEPT_FIELDS = [...HEATER_KEYS, ...AVERAGE_KEYS.filter((key) => !/^(ip|r|z)_/.test(key))];

export function shapeOf(run: Run): Extract<ScenarioShape, { outline: unknown }> {
  const stored = run.read('bdry') as unknown as Point[];
  const outline = range(POINTS).map((i) => tidy(stored[Math.round((i * (stored.length - 1)) / POINTS)]));
  return { outline, x_points: run.boundary().xPoints.map(tidy) };
}

/** The keys of a scenario that give it an input's models and first plasma. @param run of it, past step 0 */
export function settingsOf(input: SimulationInput, { machine, derivedDensity }: Run): Partial<Scenario> {
  const { start, plasma, sources } = input[EXTENSION_KEY] ?? {};
  const own = { start: { density: derivedDensity, ...start }, plasma, sources };
  return JSON.parse(
    JSON.stringify({
      twin: machine.key,
      b_tor: input.b_tor,
      center: input.center,
      fuel: plasma?.fuel,
      zeff: input.zeff_axis,
      parameters: {
        ...omit<Record<string, unknown>, string>(input, [...DESIGNED_KEYS, 'zeff_axis']),
        [EXTENSION_KEY]: { ...own, plasma: plasma && omit(plasma, ['fuel']) },
      },
    }),
  );
}

/** It runs the input again. Keyframes lie at even times, and where the heating or the density changes its course. */
export function* scenarioOfRun(solver: Solver, raw: unknown): Work<Scenario> {
  const { machine } = solver;
  const { input } = readInput(raw, machine);
  const run = solver.start(toRunSpec(input, machine));
  const last = run.spec.steps - 1;
  if (last < 1) throw new DesignError('A scenario needs a run of more than one step.');
  const schedule = new StepSchedule(input);
  const bends = input.steps.filter(
    (entry) => entry.step < last && [...KEPT_FIELDS, ...PROFILE_KEYS].some((key) => key in entry),
  );
  const even = range(INTERVALS + 1).map((i) => Math.round((i * last) / INTERVALS));
  const stride = Math.ceil((4 * bends.length) / SCENARIO_LIMITS.keyframes);
  const keySteps = uniq([...even, ...bends.filter((_, i) => i % stride === 0).map(({ step }) => step)]);

  const shapes: ReturnType<typeof shapeOf>[] = [];
  const keyframes: object[] = [];
  for (const step of run) {
    yield step / last;
    if (!keySteps.includes(step)) continue;
    const [shape, before] = [shapeOf(run), shapes.at(-1)];
    const isSame =
      before &&
      before.x_points.length === shape.x_points.length &&
      greatestDistance(before.outline, run.read('bdry') as unknown as Point[]) <
        SAME_SHAPE * run.read('aminor');
    if (!isSame) shapes.push(shape);
    keyframes.push({
      ...pick(bends.find((entry) => entry.step === step) ?? { step }, [
        ...PROFILE_KEYS,
        'external_profile_norm_coords',
      ]),
      ...pick(schedule.fieldsAt(step), KEPT_FIELDS),
      time: rounded(step * run.spec.timeStep),
      ip: rounded(run.read('ip'), 4),
      shape: `shape ${shapes.length}`,
    });
  }
  if (run.failure) throw new DesignError(run.failure.reason);
  const named = Object.fromEntries(shapes.map((shape, i) => [`shape ${i + 1}`, shape]));
  return readScenario({ ...settingsOf(input, run), shapes: named, keyframes });
}
