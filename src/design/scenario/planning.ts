// From the guided run to the coils' waveforms, for as long as they can drive the current.
import { rounded } from '../../model/text/digits';
import type { Run } from '../../solver/run';
import { finish, type Work } from '../work';
import type { Brief } from './brief';
import { guide, startGuided, type Guided, type Reached } from './guidedPass';
import { strainOf } from './obstacles';
import { solveProgramme, type Before, type Plan, type Planned } from './programme';

/** Below this strain the whole plan is run, since feedback may yet meet it. */
const HOPELESS = 3;

export interface Waveforms {
  /** With the planned currents and voltages in their samples. */
  knots: Reached[];
  planned: Planned[];
  /** Where the coils cannot drive the current to the end: the last knot of a plan that goes one further. */
  beyond?: Planned;
  /** By segment [A]; absent where the scenario gives its own. */
  wallCurrents?: Record<string, number>;
}

/** There is no breakdown. The first loop voltage is taken to have stood for as long before as the scenario lasts. */
function timeBefore({ spec, keySteps }: Brief, knots: readonly Reached[]): Before {
  const { time, sample } = knots.findLast(({ step }) => step <= keySteps[1])!;
  const isWanted = spec.start.wallCurrents === undefined && time > 0;
  return { voltage: isWanted ? sample.flux_consumed / time : 0, duration: keySteps.at(-1)! * spec.timeStep };
}

function* longestPlan(
  brief: Brief,
  ideal: Run,
  knots: readonly Reached[],
): Work<{ plan: Plan; beyond?: Plan }> {
  const planFor = (count: number, drivesCurrent = true): Plan =>
    solveProgramme(ideal, brief.allowances, timeBefore(brief, knots), count, drivesCurrent);
  let beyond = planFor(knots.length);
  if (knots.length === 1 || strainOf(beyond.knots, knots, brief.keySteps) < HOPELESS) return { plan: beyond };
  const undriven = planFor(knots.length, false).knots;
  const strain = (plan: Plan): number => strainOf(plan.knots, knots, brief.keySteps, undriven);
  if (strain(beyond) < HOPELESS) return { plan: beyond };
  let plan = planFor(1);
  while (beyond.knots.length - plan.knots.length > 1) {
    yield 0;
    const middle = planFor((plan.knots.length + beyond.knots.length) >> 1);
    if (strain(middle) < 1) plan = middle;
    else beyond = middle;
  }
  return { plan, beyond };
}

export function* planWaveforms(brief: Brief, ideal: Run, guided: Guided): Work<Waveforms> {
  const { solver, spec, allowances } = brief;
  const { plan, beyond } = yield* longestPlan(brief, ideal, guided.knots);
  const signed = (values: number[]): number[] =>
    values.map((value) => Math.sign(spec.start.plasmaCurrent) * value);
  const wall = signed(plan.wall).map(
    (current, i) => [solver.machine.passives[i].name, rounded(current, 5) + 0] as const,
  );
  const wallCurrents =
    spec.start.wallCurrents === undefined && wall.length > 0 ? Object.fromEntries(wall) : undefined;

  // The programme freezes the plasma, and no feedback mends the first one. So its currents are fitted again.
  const first = plan.knots[0].currents;
  const refit = startGuided(
    { ...brief, spec: { ...spec, start: { wallCurrents, ...spec.start } } },
    [0],
    first,
  );
  const [again] = finish(guide(brief, refit, [0])).knots;
  const settled = allowances.map((allowance, i) => ({
    ...allowance,
    first: again ? signed(again.sample.currents)[i] : first[i],
  }));
  const planned = solveProgramme(
    ideal,
    settled,
    timeBefore(brief, guided.knots),
    plan.knots.length,
    true,
  ).knots;
  const knots = planned.map(({ currents, voltages }, k) => {
    const knot = (k === 0 && again) || guided.knots[k];
    return { ...knot, sample: { ...knot.sample, currents: signed(currents), voltages: signed(voltages) } };
  });
  return { knots, planned, beyond: beyond?.knots.at(-1), wallCurrents };
}
