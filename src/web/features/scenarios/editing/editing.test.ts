import fc from 'fast-check';
import { expect, test } from 'vitest';
import { SHORT_SCENARIO } from '../../../../../tests/support/scenarios';
import { readScenario, type Scenario } from '../../../../formats/scenario';
import { lanesOf, valueAt, withKeyframeAt, withoutKeyframe, withValue } from './keyframes';
import {
  dragged,
  handlesOf,
  parametersOf,
  shapeNameAt,
  withOwnShape,
  withParameters,
  withShape,
} from './shapes';

const short = readScenario(SHORT_SCENARIO);
const [current, , , ions] = lanesOf(short);

test('a new keyframe lies on the line, and a first power ramps from the keyframe before', () => {
  const added = withKeyframeAt(short, 0.05);
  expect(valueAt(added, current, 0.05)).toBeCloseTo(0.425);
  const heated = withValue(short, 2, ions, 2);
  expect([0.1, 0.25, 0.3].map((time) => valueAt(heated, ions, time))).toEqual([0, expect.closeTo(1), 2]);
});

test('a handle arrives where it is dragged, and the far side stays', () => {
  const shape = short.shapes.round;
  const outer = handlesOf(shape).find(({ name }) => name === 'Outline, outer')!;
  expect(parametersOf(dragged(shape, outer, [outer.at[0] - 0.04, 0]))).toMatchObject({
    r: 1.597,
    minorRadius: 0.58,
  });
});

test('every series of edits leaves a scenario that can be saved', () => {
  const edits: ((scenario: Scenario, index: number, share: number) => Scenario)[] = [
    (scenario, _, share) => withKeyframeAt(scenario, share),
    withoutKeyframe,
    withOwnShape,
    ...lanesOf(short).map(
      (lane) => (scenario: Scenario, index: number, share: number) =>
        withValue(scenario, index, lane, 0.1 + share),
    ),
    (scenario, index, share) => {
      const name = shapeNameAt(scenario, index) ?? 'round';
      const measured = parametersOf(scenario.shapes[name]);
      const lower = { ...measured.lower, xPoint: share > 0.5 };
      return withShape(scenario, name, withParameters(scenario.shapes[name], { ...measured, lower }));
    },
  ];
  fc.assert(
    fc.property(fc.array(fc.tuple(fc.constantFrom(...edits), fc.nat(), fc.nat(100))), (series) => {
      const result = series.reduce(
        (scenario, [edit, index, percent]) =>
          edit(scenario, index % scenario.keyframes.length, percent / 100),
        short,
      );
      expect(readScenario(result)).toEqual(result);
    }),
    { seed: 19 },
  );
});
