import { range } from 'es-toolkit';
import { expect, test } from 'vitest';
import { countRuns, pointsOf, readScan, type PointSummary } from '../../formats/scan';
import { bandsOf, gatheringAxes, mapOf, rankKeys, readingOf } from './analysis';

/** Runs whose result is `formula` at their end, and rises to that in a straight line. */
function solved(vary: object[], formula: (values: Record<string, number>) => number, more = {}) {
  const scan = readScan({ input: {}, vary, ...more });
  const points = range(countRuns(scan))
    .map(pointsOf(scan))
    .map((values) => {
      const y = formula(values);
      const status = Number.isNaN(y) ? 'failed' : 'done';
      return {
        values,
        status,
        final: { y: y || 0 },
        times: [0, 2],
        traces: { y: [0, y] },
      } as unknown as PointSummary;
    });
  return { points, axes: gatheringAxes(scan) };
}

test("the ranking finds the known first-order indices of Ishigami's function", () => {
  const vary = ['a', 'b', 'c'].map((key) => ({ key, from: -Math.PI, to: Math.PI }));
  const ishigami = ({ a, b, c }: Record<string, number>) =>
    Math.sin(a) + 7 * Math.sin(b) ** 2 + 0.1 * c ** 4 * Math.sin(a);
  const { points, axes } = solved(vary, ishigami, { samples: 2048 });
  const ranked = rankKeys(points, axes, readingOf('y', null));
  expect(ranked.map(({ key }) => key)).toEqual(['b', 'a', 'c']);
  // Twelve bins smooth the two waves of sin²b, which loses 9 % of their variance.
  for (const [i, exact] of [0.442, 0.314, 0].entries())
    expect(Math.abs(ranked[i].share - exact)).toBeLessThan(0.05);
});

test('on a grid the shares of a sum are exact, with their trends', () => {
  const vary = ['a', 'b'].map((key) => ({ key, values: [2, 0, 1] }));
  const { points, axes } = solved(vary, ({ a, b }) => a - 3 * b);
  expect(rankKeys(points, axes, readingOf('y', null))).toEqual([
    { key: 'b', share: expect.closeTo(0.9, 12), trend: -1 },
    { key: 'a', share: expect.closeTo(0.1, 12), trend: 1 },
  ]);
  expect(rankKeys(solved(vary, () => 0.1).points, axes, readingOf('y', null))).toEqual([]);
});

test('a failed corner does not lend one key the effect of another', () => {
  const vary = ['a', 'b'].map((key) => ({ key, values: [0, 1, 2] }));
  const { points, axes } = solved(vary, ({ a, b }) => (a === 2 && b === 0 ? NaN : a - 3 * b));
  expect(rankKeys(points, axes, readingOf('y', null))).toEqual([
    { key: 'b', share: expect.closeTo(0.9, 6), trend: -1 },
    { key: 'a', share: expect.closeTo(0.1, 6), trend: 1 },
  ]);
});

test('a map has rising axes, a gap for a failed run, and the time that is asked for', () => {
  const vary = [
    { key: 'a', values: [3, 1] },
    { key: 'b', values: [10, 20] },
  ];
  const { points, axes } = solved(vary, ({ a, b }) => (a * b === 60 ? NaN : a + b));
  expect([...mapOf(points, axes[0], axes[1], readingOf('y', null))]).toEqual([11, 13, 21, NaN]);
  expect([...mapOf(points, axes[0], axes[1], readingOf('y', 1))]).toEqual([5.5, 6.5, 10.5, NaN]);
});

test('bands are the quantiles of the runs at each time', () => {
  const { points } = solved([{ key: 'a', from: 0, to: 100, count: 101 }], ({ a }) => a);
  const { times, curves } = bandsOf(points, 'y');
  expect([times[0], times[50], times[100]]).toEqual([0, 1, 2]);
  expect(curves.map((curve) => [curve[0], curve[50], curve[100]])).toEqual(
    [5, 25, 50, 75, 95].map((end) => [0, end / 2, end]),
  );
});
