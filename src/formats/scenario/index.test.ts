import fc from 'fast-check';
import { set } from 'es-toolkit/compat';
import { expect, test } from 'vitest';
import { SHORT_SCENARIO } from '../../../tests/support/scenarios';
import { areaAndCentroid } from '../../model/geometry/outline';
import { InputError } from '../../model/text/problems';
import { extentOf, outlineOf, readScenario } from '.';

const changed = (path: string, value: unknown) => set(structuredClone(SHORT_SCENARIO), path, value);

test.for([
  ['keyframes[1].time', 0, 'keyframes[1].time must be later'],
  ['keyframes[1].ip', -5e5, "first keyframe's sign"],
  ['keyframes[1].shape', 'constructor', 'none of the shapes'],
  ['keyframes[0].shape', null, 'keyframes[0].shape must be provided'],
  ['keyframes[1].signals', [1], 'signals'],
  ['shapes.round.kapa', 1.5, 'kapa'],
  ['parameters.ip', 1, 'is set by the designer'],
  ['limits.F1A.current', [1, 2], 'limits.F1A.current'],
] as const)('%s = %j is refused', ([path, value, words]) => {
  expect(() => readScenario(changed(path, value))).toThrow(words);
});

test('any JSON in any field is read, and read again alike, or is refused with a message', () => {
  const paths = [
    'name',
    'limits',
    'limits.F1A',
    'locked',
    'shapes',
    'shapes.round',
    'shapes.round.a',
    'shapes.round.x_points',
    'shapes.round.outline',
    'keyframes',
    'keyframes[0]',
    'keyframes[1].ech1',
    'parameters',
  ];
  fc.assert(
    fc.property(fc.constantFrom(...paths), fc.jsonValue(), (path, value) => {
      try {
        const text = JSON.stringify(readScenario(changed(path, value)));
        expect(readScenario(JSON.parse(text))).toEqual(JSON.parse(text));
      } catch (error) {
        if (!(error instanceof InputError)) throw error;
      }
    }),
    { seed: 19, numRuns: 400 },
  );
});

test("an outline is the same from any starting point and in either sense, and has its parameters' size", () => {
  const number = (min: number, max: number) => fc.double({ min, max, noNaN: true });
  fc.assert(
    fc.property(number(0.2, 1), number(0.8, 2.5), number(-0.6, 0.6), fc.nat(31), (a, kappa, delta, start) => {
      const outline = outlineOf({ r0: 2, z0: 0, a, kappa, delta, x_points: [] }) as [number, number][];
      const turned = [...outline.slice(start), ...outline.slice(0, start + 1)].reverse();
      const [plain, read] = [outline, turned].map((points) => outlineOf({ outline: points, x_points: [] }));
      expect(read).toEqual(plain);
      expect(extentOf(read)).toMatchObject({
        minorRadius: expect.closeTo(a),
        halfHeight: expect.closeTo(kappa * a),
      });
      expect(areaAndCentroid(read).area / (Math.PI * kappa * a * a)).toBeCloseTo(0.97, 1);
    }),
    { seed: 19 },
  );
});
