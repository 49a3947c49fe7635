import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { eachLine, evenlySpaced, joinLines } from '../model/geometry/polylines';
import { normalisedFluxAt } from './sectionDescription';
import { cutDashes, STRIP_FLOATS, toStrip } from './strip';
import { fitRange, formatFinely, formatValue, logTicks, niceTicks } from './ticks';

describe('axes', () => {
  test.each([
    [0, 1, ['0.0', '0.5', '1.0']],
    [0.9705, 0.9725, ['0.971', '0.972']],
    [-25, 25, ['−20', '0', '20']],
    [0, 4e19, ['0', '2e19', '4e19']],
    [1.95e-6, 2.15e-6, ['2.0e−6', '2.1e−6']],
  ])('%f to %f gets round labels', (low, high, labels) => {
    expect(niceTicks([low, high], 100, 50).map(({ label }) => label)).toEqual(labels);
  });

  test('any fitted range holds its data and has distinct labels that name their positions', () => {
    const value = fc.tuple(
      fc.integer({ min: -1e6, max: 1e6 }),
      fc.integer({ min: 0, max: 1e6 }),
      fc.integer({ min: -20, max: 20 }),
    );
    fc.assert(
      fc.property(value, fc.integer({ min: 40, max: 900 }), ([start, span, exponent], pixels) => {
        const [low, high] = [start, start + span].map((end) => end * 10 ** exponent);
        const range = fitRange(low, high);
        expect(range[0] <= low && high < range[1]).toBe(true);
        const ticks = niceTicks(range, pixels, 30);
        expect(new Set(ticks.map(({ label }) => label)).size).toBeGreaterThanOrEqual(
          Math.max(2, ticks.length),
        );
        for (const { label, fraction } of ticks) {
          expect((Number(label.replaceAll('−', '-')) - range[0]) / (range[1] - range[0])).toBeCloseTo(
            fraction,
            6,
          );
        }
      }),
      { seed: 3, numRuns: 500 },
    );
  });

  test.each([
    [1, 100, ['1', '2', '5', '10', '20', '50', '100']],
    [1e-9, 1e9, ['1e−9', '1e−6', '1e−3', '1e0', '1e3', '1e6', '1e9']],
    [20, 60, ['20', '30', '40', '50', '60']],
  ])('a logarithmic axis from %f to %f has its labels where their values are', (low, high, labels) => {
    const ticks = logTicks([low, high], 300, 45);
    expect(ticks.map(({ label }) => label)).toEqual(labels);
    for (const { label, fraction } of ticks)
      expect((low * (high / low) ** fraction) / Number(label.replace('−', '-'))).toBeCloseTo(1, 9);
  });

  test('a reading at deep zoom has the digits that tell neighbours apart', () => {
    expect(formatFinely(12.3456789, 2e-6)).toBe('12.345679');
    expect(formatFinely(1_700_000_000.25, 0.01)).toBe('1.70000000025e9');
    expect(formatFinely(99999.7, 10)).toBe('99999.7');
    expect(formatFinely(0, 0.1)).toBe('0');
  });

  test('rounding noise is not magnified', () => {
    const [low, high] = fitRange(5, 5 + 1e-14);
    expect(high - low).toBeCloseTo(0.005, 6);
  });

  test('readings have four digits', () => {
    expect([171.149, -0.012344, 3855.02, 4.2e19, 0, NaN].map(formatValue)).toEqual([
      '171.1',
      '−0.01234',
      '3855',
      '4.20e19',
      '0',
      '–',
    ]);
  });
});

describe('strips', () => {
  test('dashes run on round a corner', () => {
    expect(eachLine(cutDashes(joinLines([[0, 0, 8, 0, 8, 7]]), [4, 2])).map((dash) => [...dash])).toEqual([
      [0, 0, 4, 0],
      [6, 0, 8, 0, 8, 2],
      [8, 4, 8, 7],
    ]);
  });

  test('a strip covers its lines at full width, round a corner too, and nothing between them', () => {
    const strip = toStrip(
      joinLines([
        [0, 0, 10, 0, 10, 0, 10, 10],
        [50, 50],
        [20, 20, 20, 25],
      ]),
    );
    const corners = Array.from({ length: strip.length / STRIP_FLOATS }, (_, i) => {
      const [x, y, dx, dy] = strip.subarray(STRIP_FLOATS * i);
      return [x + dx / 2, y + dy / 2];
    });
    let area = 0;
    for (let i = 2; i < corners.length; i++) {
      const [[ax, ay], [bx, by], [cx, cy]] = corners.slice(i - 2);
      area += Math.abs((bx - ax) * (cy - ay) - (by - ay) * (cx - ax)) / 2;
    }
    expect(area).toBeCloseTo(25, 6);
  });
});

test('the flux under the pointer is read with R across and Z up', () => {
  const [x, y] = [evenlySpaced(1, 2, 3), evenlySpaced(-1, 1, 5)];
  const values = Float32Array.from({ length: 15 }, (_, node) => x[node % 3] + 3 * y[Math.floor(node / 3)]);
  const map = {
    psi: { x, y, values },
    psiAxis: 1,
    psiSeparatrix: 3,
    axis: [1, 0] as const,
    xPoints: [],
    diverted: false,
  };
  expect(normalisedFluxAt(map, [1.2, 0.3])).toBeCloseTo(0.55, 6);
  expect(normalisedFluxAt(map, [2, 1])).toBe(2);
  expect(normalisedFluxAt(map, [0.9, 0])).toBeNaN();
});
