import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { evenlySpaced, joinLines } from '../model/polylines';
import { Columns } from './columns';
import { decimate } from './decimate';
import type { Palette, PlotDescription, Rgb } from './description';
import { layOutPlot } from './layout';
import { normalisedFluxAt } from './sectionDescription';
import { STRIP_FLOATS, toStrip } from './strip';
import { fitRange, formatValue, niceTicks } from './ticks';

const WHITE: Rgb = [255, 255, 255];
const BLUE: Rgb = [0, 0, 255];
const palette: Palette = {
  background: WHITE,
  text: BLUE,
  mutedText: BLUE,
  grid: BLUE,
  border: BLUE,
  series: [BLUE],
};
const layOut = (plot: PlotDescription, columns = new Columns()) =>
  layOutPlot(plot, columns, { width: 400, height: 200, pixelRatio: 1, palette });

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

describe('lines', () => {
  test('a sample lands where its value lies on the axes, and a missing one breaks the line', () => {
    const series = [{ x: [0, 1, 2, 3, 4], y: [0, 10, NaN, 5, 0], colour: 0 }];
    const { axes, strokes } = layOut({ x: { range: [0, 4] }, y: { range: [0, 10] }, series });
    const { width, height } = axes.area;
    expect(strokes.map(({ points }) => points)).toEqual([
      [0, height, width / 4, 0],
      [0.75 * width, height / 2, width, height],
    ]);
  });

  test('a one-sample spike in a long column stays, and y fits the times in view', () => {
    const columns = new Columns();
    for (let first = 0; first < 30_000; first += 250) {
      const rows = Array.from({ length: 250 }, (_, i) => [first + i, first + i === 20_001 ? 100 : 1]);
      columns.appendRows(['run/t', 'run/y'], Float64Array.from(rows.flat()));
    }
    const series = [{ x: 'run/t', y: 'run/y', sorted: true, colour: 0 }];
    const whole = layOut({ x: { range: [0, 30_000] }, y: {}, series }, columns);
    expect(whole.axes.area.y[1]).toBeGreaterThan(100);
    const heights = whole.strokes[0].points.filter((_, i) => i % 2 === 1);
    expect(Math.min(...heights)).toBeLessThan(0.1 * whole.axes.area.height);
    expect(heights.length).toBeLessThan(10);
    expect(layOut({ x: { range: [0, 10_000] }, y: {}, series }, columns).axes.area.y[1]).toBeLessThan(2);

    columns.dropWithPrefix('run/');
    expect(layOut({ x: {}, y: {}, series }, columns).strokes).toEqual([]);
  });

  test('decimation keeps the extremes of every pixel column, in order', () => {
    fc.assert(
      fc.property(fc.array(fc.integer({ min: -99, max: 99 }), { minLength: 256, maxLength: 256 }), (y) => {
        const kept = decimate({ x: y.map((_, i) => i), y }, [0, 256], 8);
        const [xs, ys] = [Array.from(kept.x), Array.from(kept.y)];
        expect(xs.length).toBeLessThanOrEqual(4 * 8);
        expect(xs).toEqual(xs.toSorted((a, b) => a - b));
        for (let bucket = 0; bucket < 8; bucket++) {
          const all = y.slice(32 * bucket, 32 * bucket + 32);
          const few = ys.filter((_, i) => xs[i] >> 5 === bucket);
          expect([Math.min(...few), Math.max(...few)]).toEqual([Math.min(...all), Math.max(...all)]);
        }
      }),
      { seed: 4 },
    );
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
