import fc from 'fast-check';
import { expect, test } from 'vitest';
import { valuesAt } from '../../../tests/support/specs';
import { resample } from '../../solver/track';
import { loadMachine, loadPreset } from '../../twins';
import type { InputStep } from './input';
import { listPostedSteps } from './postedSteps';
import { readInput } from './readInput';
import { StepSchedule } from './schedule';
import { toChanges, toRunSpec } from './toSpec';

const machine = await loadMachine('isttok2024');
const { input: base, document } = readInput((await loadPreset('isttok2024')).input, machine);
const STEPS = 12;

const amount = fc.integer({ min: 1, max: 6 }).map((n) => n / 7);
const seldom = <T>(value: fc.Arbitrary<T>) =>
  fc.oneof({ arbitrary: fc.constant(undefined), weight: 3 }, value);
const fields = (rho: fc.Arbitrary<number[]>) =>
  fc
    .record({
      signals: seldom(fc.array(amount, { minLength: 8, maxLength: 8 })),
      ech1: seldom(fc.oneof(fc.tuple(amount, amount, amount, amount), fc.constant([0, 0, 0, 0]))),
      ne_avg: seldom(amount),
      external_profile_norm_coords: rho,
      te_profile: seldom(fc.tuple(amount, amount, amount)),
      ne_profile: seldom(fc.tuple(amount, amount, amount)),
    })
    .map((record) => JSON.parse(JSON.stringify(record)) as Omit<InputStep, 'step'>);

/** The values of each step as it was posted, and as a whole run of the list would have them. */
function bothWays(listed: (object | undefined)[], bodies: object[]) {
  const steps = listed.flatMap((given, step) => (given ? [{ step, ...given }] : []));
  const input = { ...base, steps: steps as InputStep[] };
  const posted = bodies.map((given, step) => ({ step, ...(step === 0 && base.steps[0]), ...given }));
  const live = new StepSchedule(input);
  const stepped = posted.map((step) => (live.add(step), toChanges(live.fieldsAt(step.step))));
  const list = JSON.parse(JSON.stringify(listPostedSteps(input, posted)));
  const whole = toRunSpec(readInput({ ...document, steps: list, ip_fixed_steps: 0 }, machine).input, machine);
  return [stepped, posted.map(({ step }) => ({ ...valuesAt(whole, step), controllers: {} }))] as any[][];
}

const scenario = (rho: fc.Arbitrary<number[]>) =>
  fc.tuple(
    fc.array(seldom(fields(rho)), { maxLength: STEPS + 4, size: 'max' }),
    fc.array(fields(rho), { minLength: STEPS, maxLength: STEPS }),
  );

test('the list gives every step the values that it was stepped with, to the bit', () => {
  fc.assert(
    fc.property(scenario(fc.constant([0, 0.3, 1])), ([listed, bodies]) => {
      const [stepped, whole] = bothWays(listed, bodies);
      expect(whole).toEqual(stepped);
    }),
    { seed: 7, numRuns: 150 },
  );
});

test('profiles on different coordinates keep their shapes', () => {
  const points = Array.from({ length: 21 }, (_, i) => i / 20);
  fc.assert(
    fc.property(scenario(amount.map((middle) => [0, middle, 1])), ([listed, bodies]) => {
      const [stepped, whole] = bothWays(listed, bodies).map((all) =>
        all.flatMap(({ imposed: { electronTemperature: table } }) => (table ? resample(table, points) : [])),
      );
      expect(whole).toEqual(stepped.map((value) => expect.closeTo(value, 12)));
    }),
    { seed: 7, numRuns: 50 },
  );
});

test('a value that is held is listed just before it changes, and not in between', () => {
  const [{ signals }] = base.steps;
  const posted = Array.from({ length: 10 }, (_, step) => ({
    step,
    signals,
    ...(step % 6 === 0 && { ne_avg: 1 + step }),
  }));
  expect(listPostedSteps({ ...base, steps: [] }, posted)).toEqual([
    { step: 0, signals, ne_avg: 1 },
    { step: 5, ne_avg: 1 },
    { step: 6, ne_avg: 7 },
  ]);
});
