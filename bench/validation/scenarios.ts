// Designed inputs, run again by themselves and judged apart from the designer's own verdict.
import { range, sumBy } from 'es-toolkit';
import { designScenario, starterScenario, steeringOf, type Design } from '../../src/design/scenario';
import { finish } from '../../src/design/work';
import { inputSpec } from '../../src/formats/nsfsim/inputSpec';
import { extentOf, outlineOf, readScenario, type Scenario } from '../../src/formats/scenario';
import { distanceToCurve, type Point } from '../../src/model/geometry/curves';
import { distance } from '../../src/model/geometry/outline';
import { rangeOf } from '../../src/model/supply';
import { Scalar, slice } from '../../src/solver/frame';
import { loadPreset, TWINS } from '../../src/twins';
import { EXAMPLE_SCENARIOS, loadExampleScenario } from '../../src/twins/scenarios';
import outOfFlux from '../reference/scenario-d3d-out-of-flux.json';
import { solverFor } from '../solvers';
import type { Check, Findings } from './check';
import { variedScenario } from './scenarioVariations';

const ARTIFICIAL = [Scalar.artificialRadialField, Scalar.artificialVerticalField, Scalar.artificialVoltage];
const TOLERANCES = { outline: 3, xPoint: 5, current: 2, load: 100, artificial: 0 };

/** The worst of each over a run, in per cent, and each coil's greatest current. */
type Judgement = typeof TOLERANCES & { peaks: number[] };

export async function designed(scenario: Scenario): Promise<Design> {
  const solver = await solverFor(scenario.twin!);
  return designScenario(solver, scenario, steeringOf(solver, (await loadPreset(scenario.twin!)).input));
}

export async function judge(
  { twin, keyframes, shapes, limits }: Scenario,
  input: unknown,
): Promise<Judgement> {
  const solver = await solverFor(twin!);
  const { coils } = solver.machine;
  const run = solver.start(inputSpec(solver.machine, input));
  const worst = { outline: 0, xPoint: 0, current: 0, load: 0, artificial: 0, peaks: coils.map(() => 0) };
  const note = (key: keyof typeof TOLERANCES, share: number): void =>
    void (worst[key] = Math.max(worst[key], 100 * share));
  const due = [...keyframes];
  for (const step of run) {
    for (const slot of ARTIFICIAL) note('artificial', Math.abs(run.frame[slot]));
    coils.forEach(({ name, supply }, i) => {
      const values = {
        current: slice(run.frame, run.layout.coilCurrents)[i],
        voltage: slice(run.frame, run.layout.coilVoltages)[i],
      };
      for (const key of ['current', 'voltage'] as const) {
        const limit = rangeOf(limits[name]?.[key] ?? supply?.[key])[Number(values[key] > 0)];
        note('load', Math.abs(values[key]) / (Math.abs(limit) + 1e-6));
      }
      worst.peaks[i] = Math.max(worst.peaks[i], Math.abs(values.current));
    });
    if (step !== Math.round((due[0].time - keyframes[0].time) / run.spec.timeStep)) continue;
    const { ip, shape: name } = due.shift()!;
    if (ip) note('current', Math.abs(run.read('ip') / ip - 1));
    if (!name) continue;
    const [outline, xPoints] = [outlineOf(shapes[name]), shapes[name].x_points];
    const a = extentOf(outline).minorRadius;
    for (const point of outline) {
      if (xPoints.every((xPoint) => distance(point, xPoint) > 0.35 * a))
        note('outline', distanceToCurve(point, run.read('bdry') as unknown as Point[]) / a);
    }
    if (xPoints.length > 0)
      note(
        'xPoint',
        Math.min(...xPoints.map((xPoint) => distance(xPoint, [run.read('rxpt1'), run.read('zxpt1')]))) / a,
      );
  }
  return due.length > 0 ? { ...worst, outline: Infinity } : worst;
}

export const isMet = (judgement: Judgement): boolean =>
  (Object.keys(TOLERANCES) as (keyof typeof TOLERANCES)[]).every((key) => judgement[key] <= TOLERANCES[key]);

async function example(key: string): Promise<Check[]> {
  const scenario = readScenario(await loadExampleScenario(key));
  const { status, input } = await designed(scenario);
  const judgement = await judge(scenario, input);
  const names = {
    outline: 'boundary, of the minor radius',
    xPoint: 'X-point, of the minor radius',
    current: 'current',
    load: 'greatest share of a limit',
  };
  return [
    ...(Object.keys(names) as (keyof typeof names)[]).map((each): Check => ({
      name: `${key}: ${names[each]}`,
      value: judgement[each],
      unit: '%',
      atMost: TOLERANCES[each],
    })),
    {
      name: `${key}: artificial signals, or a failed design`,
      value: judgement.artificial + Number(status !== 'done'),
      unit: '',
      atMost: 0,
    },
  ];
}

async function lackOfFlux(): Promise<Check> {
  const { reason, time } = await designed(readScenario(outOfFlux));
  const isNamed = /solenoid \(ecoilA and ecoilB\) runs out of flux/.test(reason ?? '');
  return {
    name: 'd3d-out-of-flux: the time at which it fails, naming the solenoid (s)',
    value: isNamed ? time! : NaN,
    unit: '',
    atLeast: 1.2,
    atMost: 60,
    detail: reason!,
  };
}

async function tightening(): Promise<Check[]> {
  const loose = readScenario(await loadExampleScenario('d3d-h-mode'));
  const coil = (await solverFor(loose.twin!)).machine.coils.findIndex(({ name }) => name === 'F8B');
  const before = await judge(loose, (await designed(loose)).input);
  const limit = Math.round(0.75 * before.peaks[coil]);
  const tight = { ...loose, limits: { ...loose.limits, F8B: { ...loose.limits.F8B, current: limit } } };
  const after = await judge(tight, (await designed(tight)).input);
  const name = 'd3d-h-mode with F8B limited to 75 % of its peak';
  return [
    {
      name: `${name}: its new peak, of that limit`,
      value: (100 * after.peaks[coil]) / limit,
      unit: '%',
      atLeast: 90,
      atMost: 100,
    },
    {
      name: `${name}: the greatest rise of another coil's peak (A)`,
      value: Math.max(...after.peaks.map((peak, i) => peak - before.peaks[i])),
      unit: '',
      atLeast: 500,
    },
    { name: `${name}: targets missed`, value: Number(!isMet(after)), unit: '', atMost: 0 },
  ];
}

export async function exampleScenarios(): Promise<Findings> {
  const checks: Check[] = [];
  for (const { key } of EXAMPLE_SCENARIOS) checks.push(...(await example(key)));
  return { checks: [...checks, await lackOfFlux(), ...(await tightening())] };
}

export async function starters(): Promise<Findings> {
  const missed: string[] = [];
  for (const { key } of TWINS) {
    const scenario = finish(starterScenario(await solverFor(key), (await loadPreset(key)).input));
    if (!isMet(await judge(scenario, (await designed(scenario)).input))) missed.push(key);
  }
  return {
    checks: [
      {
        name: `Of the ${TWINS.length} twins' starters, those not met`,
        value: missed.length,
        unit: '',
        atMost: 0,
        detail: missed.join(', ') || undefined,
      },
    ],
  };
}

export async function scenarioVariations(count: number): Promise<Findings> {
  const outcomes: ('met' | 'explained' | 'unexplained' | 'false')[] = [];
  for (const seed of range(count)) {
    const scenario = await variedScenario(seed);
    const { status, reason, time, input } = await designed(scenario);
    if (status === 'done') outcomes.push(isMet(await judge(scenario, input)) ? 'met' : 'false');
    else outcomes.push(time !== null && !reason!.includes('converge') ? 'explained' : 'unexplained');
  }
  const counted = (outcome: string): number => sumBy(outcomes, (each) => Number(each === outcome));
  return {
    checks: [
      {
        name: `Of ${count} varied examples, those that claim a design that their run misses`,
        value: counted('false'),
        unit: '',
        atMost: 0,
        detail: `${counted('met')} are met`,
      },
      {
        name: `Of ${count} varied examples, those that fail without a physical reason`,
        value: counted('unexplained'),
        unit: '',
        atMost: 0,
        detail: `${counted('explained')} fail with one`,
      },
    ],
  };
}
