import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { loadInlineContourer } from '../engine/contourInline';
import { ImageSettings } from '../graphs/imagePreset';
import { eachLine, evenlySpaced, type Grid } from '../model/geometry/polylines';
import { Columns } from './columns';
import type { Field, PlotDescription, PlotView, Series } from './description';
import { screenLook } from './frame';
import { layOutImage } from './imageLayout';
import { EXPORT_PALETTE as palette } from './imageStyle';
import { Layout } from './layout';
import type { Figure } from './marks';
import { Pyramid } from './pyramid';
import { readAt } from './readout';
import { scalesOf } from './scale';
import { toSvg } from './svg';

const contourer = await loadInlineContourer();
const layout = new Layout(contourer);
const box = { left: 0, top: 0, width: 500, height: 300 };
const look = screenLook({ ...box, pixelRatio: 1, palette }, (text, size) => 0.6 * size * text.length, true);

function draw(given: Partial<PlotDescription>, view: PlotView | null = null, columns = new Columns()) {
  const plot = columns.read({ x: {}, y: {}, series: [], ...given });
  const figure = layout.figure(plot, view, box, look, { mostPoints: 20_000, shades: 'none' });
  const scales = scalesOf(figure.area);
  const inData = (line: Float32Array) =>
    Array.from({ length: line.length / 2 }, (_, i) => [
      scales.x.toValue(line[2 * i]),
      scales.y.toValue(line[2 * i + 1]),
    ]);
  return {
    ...figure,
    strokes: figure.lines.flatMap((mark) => (mark.kind === 'stroke' ? eachLine(mark.lines).map(inData) : [])),
    dots: figure.lines.flatMap((mark) => (mark.kind === 'dots' ? inData(mark.points) : [])),
    rings: figure.fills.flatMap(({ rings }) => eachLine(rings).map(inData)),
    colourAt: (x: number, y: number) => fillAt(figure, scales.x.toPixel(x), scales.y.toPixel(y)),
    read: (x: number, y: number) =>
      readAt(plot, figure.area, [scales.x.toPixel(x), scales.y.toPixel(y)], layout.traces, palette),
  };
}

/** The index of the topmost fill that covers a pixel, by its winding number; −1 if none does. */
function fillAt({ fills }: Figure, x: number, y: number) {
  return fills.findLastIndex(({ rings }) => {
    let winding = 0;
    for (const ring of eachLine(rings)) {
      for (let i = 0, j = ring.length - 2; i < ring.length; j = i, i += 2) {
        const [x0, y0, x1, y1] = [ring[j], ring[j + 1], ring[i], ring[i + 1]];
        if (y0 > y !== y1 > y && x < x0 + ((y - y0) / (y1 - y0)) * (x1 - x0)) winding += Math.sign(y1 - y0);
      }
    }
    return winding !== 0;
  });
}

const line = (x: Series['x'], y: Series['y'], more: Partial<Series> = {}) => ({
  series: [{ x, y, colour: 0, ...more }],
});
const rounded = (points: number[][]) => points.map((point) => point.map((value) => +value.toFixed(3) + 0));

describe('lines', () => {
  test('samples land on their values, a gap breaks the line, and a lone sample is a dot', () => {
    const { strokes, dots } = draw(line([0, 1, 2, 3, 4, 5, 6], [0, 10, NaN, 7, Infinity, 5, 0]));
    expect(strokes.map(rounded).map((points) => points.flat())).toEqual([
      [0, 0, 1, 10],
      [5, 5, 6, 0],
    ]);
    expect(rounded(dots)).toEqual([[3, 7]]);
  });

  test('a pyramid gives the extremes of any stretch', () => {
    const values = Float64Array.from({ length: 70_001 }, (_, i) =>
      i % 997 ? Math.sin(i * i) * (i % 4099) : NaN,
    );
    const pyramid = new Pyramid(values, contourer);
    fc.assert(
      fc.property(fc.array(fc.nat(values.length), { minLength: 2, maxLength: 5 }), (edges) => {
        edges.sort((a, b) => a - b);
        const exact = edges.slice(1).flatMap((to, i) => {
          const run = values.subarray(edges[i], to).filter(Number.isFinite);
          return [
            run.reduce((a, b) => Math.min(a, b), Infinity),
            run.reduce((a, b) => Math.max(a, b), -Infinity),
          ];
        });
        expect([...pyramid.between(edges)]).toEqual(exact);
      }),
      { seed: 4, numRuns: 60 },
    );
  });

  const time = evenlySpaced(0, 100, 1_000_001);
  const noisy = (size: number) =>
    time.map((t, i) =>
      i === 612_345 ? 9 : i === 800_001 ? -7 : t > 20 && t < 25 ? NaN : size * Math.sin(i * i),
    );

  test.each([
    ['quiet', time, noisy(0)],
    ['noisy', time, noisy(1)],
    ['falling', time.toReversed(), noisy(1).toReversed()],
  ])('one-sample spikes and a gap stay in a long, %s trace', (_, x, y) => {
    const { strokes, rings, area } = draw(line(x, y));
    const points = [...strokes, ...rings].flat();
    expect(points.length).toBeLessThan(5 * area.width);
    for (const [at, height] of [
      [61.2345, 9],
      [80.0001, -7],
    ]) {
      const tips = points.filter((point) => Math.abs(point[1] - height) < 0.1);
      expect(tips.length).toBeGreaterThan(0);
      for (const [t] of tips) expect(Math.abs(t - at)).toBeLessThan((2 * 100) / area.width);
    }
    for (const shape of [...strokes, ...rings])
      expect(shape.some(([t]) => t < 22) && shape.some(([t]) => t > 23)).toBe(false);
  });

  test('y fits what is in view of a growing column, and nothing once it is dropped', () => {
    const columns = new Columns();
    const plot = line('run/t', 'run/y', { sorted: true });
    for (let first = 0; first < 30_000; first += 2500) {
      const rows = Array.from({ length: 2500 }, (_, i) => [first + i, first + i === 20_001 ? 100 : 1]);
      columns.appendRows(['run/t', 'run/y'], Float64Array.from(rows.flat()));
      expect(draw(plot, null, columns).area.y[1] > 100).toBe(first >= 20_000);
    }
    expect(draw(plot, { x: [0, 10_000] }, columns).area.y[1]).toBeLessThan(2);
    columns.dropWithPrefix('run/');
    expect(draw(plot, null, columns).lines).toEqual([]);
  });

  test('a deep zoom far from zero places samples to a hundredth of a pixel', () => {
    const x = time.map((_, i) => 1.7e9 + i / 1024);
    const y = time.map((_, i) => 1e6 + (i % 2) / 1024);
    const { lines, area } = draw(line(x, y), { x: [x[500_000], x[500_004]], y: [y[0], y[1]] });
    const points = lines[0].kind === 'stroke' ? lines[0].lines.positions.slice(2, -2) : [];
    expect(points).toHaveLength(10);
    points.forEach((pixel, i) => {
      const k = i >> 1;
      expect(pixel).toBeCloseTo(
        i % 2 ? area.top + (k % 2 ? 0 : area.height) : area.left + (k * area.width) / 4,
        2,
      );
    });
  });

  test('a long closed curve keeps its shape, and shuffled samples become dots', () => {
    const circle = draw(line(time.map(Math.cos).subarray(0, 63_000), time.map(Math.sin)));
    const points = circle.strokes.flat();
    expect(points.length).toBeGreaterThan(50);
    for (const point of points) expect(Math.hypot(...point)).toBeCloseTo(1, 1);

    const x = time.subarray(0, 50_000).map((_, i) => Math.sin(i * i));
    const cloud = draw(
      line(
        x,
        x.map((value) => value ** 2),
      ),
    );
    expect(cloud.strokes).toEqual([]);
    expect(cloud.dots.length).toBeGreaterThan(400);
    expect(cloud.dots.filter(([u, v]) => Math.abs(u * u - v) > 1e-4)).toEqual([]);
  });

  test('a logarithmic axis leaves out what is not positive, and markers wait for few samples', () => {
    const x = evenlySpaced(-1, 198, 200);
    const plot = { ...line(x, x, { markers: { size: 5, fewerThan: 100 } }), x: { log: true } };
    const whole = draw(plot);
    expect(rounded([whole.area.x as never, whole.strokes[0][0]])).toEqual([
      [1, 198],
      [1, 1],
    ]);
    expect(whole.dots).toEqual([]);
    expect(draw(plot, { x: [9.5, 20.5] }).dots).toHaveLength(11);
  });

  test('the read-out gives the samples nearest the pointer, and finds a spike', () => {
    const series = [
      { x: time, y: noisy(1), colour: 0, name: 'long' },
      { x: [0, 50, 70], y: [1, 2, 3], colour: 1, name: 'short' },
      { x: [0, 10], y: [1, 2], colour: 2, name: 'over' },
    ];
    const { place, readings } = draw({ series, x: { label: 't (ms)', scale: 1e3 } }).read(61.3, 8);
    expect(place).toEqual([['t (ms)', '61235']]);
    expect(readings.map(({ name, text }) => `${name} ${text}`)).toEqual([
      'long 9.000',
      'short 3.000 at 70000',
    ]);
  });
});

describe('fields', () => {
  const sample = (x: number[], y: number[], value: (x: number, y: number) => number): Grid => ({
    x,
    y,
    values: Float32Array.from({ length: x.length * y.length }, (_, i) =>
      value(x[i % x.length], y[Math.floor(i / x.length)]),
    ),
  });
  const plane = (x: number, y: number) => (x === 4 && y === 1 ? NaN : x + 2 * y);
  const levels = [7, 3, 5, 11];
  const field = (grid: Grid, more: Partial<Field> = {}) => ({
    fields: [{ grid, style: 'filled' as const, levels, ...more }],
  });

  test.each([
    ['uneven', [0, 0.3, 1, 3, 4, 5, 8], [0, 0.5, 1, 2, 4]],
    ['falling', [8, 5, 4, 3, 1, 0.3, 0], [4, 2, 1, 0.5, 0]],
    ['shuffled', [3, 0, 8, 4, NaN, 0.3, 5, 1], [1, 4, 0, 2, 0.5]],
  ])('on %s axes, bands, lines and readings lie where the values are, with a gap', (_, x, y) => {
    for (const view of [null, { x: [2.5, 6.1], y: [0.2, 2.5] } as const]) {
      const { strokes } = draw(field(sample(x, y, plane), { style: 'contour' }), view);
      const { colourAt, read, area } = draw(field(sample(x, y, plane)), view);
      for (let u = area.x[0] + 0.013; u < area.x[1]; u += 0.21) {
        for (let v = area.y[0] + 0.017; v < area.y[1]; v += 0.23) {
          const isGap = u > 3 && u < 5 && v > 0.5 && v < 2;
          expect(colourAt(u, v), `${u}, ${v}`).toBe(
            isGap ? -1 : levels.filter((level) => level < u + 2 * v).length,
          );
        }
      }
      expect(strokes.length).toBeGreaterThan(3);
      for (const [u, v] of strokes.flat()) expect(levels).toContain(+(u + 2 * v).toFixed(3));
      expect([read(5.5, 0.4), read(4, 1.5)].map(({ readings }) => readings[0].text)).toEqual(['6.300', '–']);
    }
  });

  test('equal scales hold whole and zoomed, in the units shown', () => {
    for (const view of [null, { x: [1, 2], y: [1, 1.1] } as const]) {
      const { area } = draw(
        { ...field(sample([0, 8], [0, 400], plane)), y: { scale: 0.03 }, equalScales: true },
        view,
      );
      const across = area.width / (area.x[1] - area.x[0]);
      expect(area.height / (0.03 * (area.y[1] - area.y[0])) / across).toBeCloseTo(1, 9);
    }
  });

  test('crowded labels are thinned evenly, and zero reads as zero', () => {
    const { frame, read } = draw({ ...line([0.96, 1.045], [-0.1, 0.13]), equalScales: true });
    const labels = frame.flatMap((mark) =>
      mark.kind === 'label' && mark.align === 'center' ? mark.text : [],
    );
    expect(labels).toEqual(['0.96', '1.00', '1.04']);
    expect(read(1, 1e-16).place[1]).toEqual(['y', '0']);
  });

  test('the diverging map is centred on zero, and hidden layers leave no trace', () => {
    const plot = field(
      sample([-1, 4], [0, 1], (x) => x),
      { levels: undefined, colourMap: 'diverging', layer: 'a' },
    );
    const { fills, colourAt } = draw(plot);
    const [below, above] = [-0.8, 0.8].map((x) => fills[colourAt(x, 0.5)].colour);
    expect([below[2] > below[0], above[0] > above[2]]).toEqual([true, true]);
    expect(draw({ ...plot, hiddenLayers: ['a'] }).fills).toEqual([]);
  });

  test('noise is thinned to the budget, flat and empty frames draw, and a wrong shape is named', () => {
    const axis = [...evenlySpaced(0, 1, 300)];
    const noise = draw(
      field(
        sample(axis, axis, (x, y) => 8 + 6 * Math.sin(1e6 * x * y)),
        { style: 'contour' },
      ),
    );
    expect(noise.strokes.flat().length).toBeGreaterThan(2000);
    expect(noise.strokes.flat().length).toBeLessThan(30_000);
    expect(
      draw(
        field(
          sample(axis, axis, () => 5),
          { levels: undefined },
        ),
      ).colourAt(0.5, 0.5),
    ).toBeGreaterThanOrEqual(0);
    expect(
      draw(
        field(
          sample(axis, axis, () => NaN),
          { levels: undefined },
        ),
      ).fills,
    ).toEqual([]);
    expect(() => draw(field(sample(axis, [1], plane)))).toThrow('300 × 1');
  });
});

test('any numbers, on any axes and in any view, give an image of finite marks and well-formed text', () => {
  const value = fc.oneof(fc.double(), fc.integer({ min: -3, max: 3 }), fc.constantFrom(NaN, 1e-30, 1e20));
  const values = fc.array(value, { minLength: 4, maxLength: 4 });
  const axis = fc.record({ log: fc.boolean(), label: fc.string({ unit: 'binary-ascii' }) });
  const range = fc.option(fc.tuple(value, value), { nil: undefined });
  const cases = fc.record({
    x: axis,
    y: axis,
    equalScales: fc.boolean(),
    view: fc.record({ x: range, y: range }),
    series: fc.array(fc.record({ x: values, y: values, fill: fc.boolean(), colour: fc.nat() }), {
      maxLength: 2,
    }),
    grid: fc.option(fc.tuple(values, fc.tuple(value, value), fc.tuple(value, value))),
  });
  const settings = ImageSettings.parse({ width: 300, height: 300 });
  fc.assert(
    fc.property(cases, ({ view, grid, ...rest }) => {
      const fields = grid
        ? [{ grid: { values: Float32Array.from(grid[0]), x: grid[1], y: grid[2] }, style: 'filled' as const }]
        : [];
      const texts = { title: '<script>', xLabel: rest.x.label, yLabel: rest.y.label, names: [] };
      const plot = new Columns().read({ ...rest, fields });
      const svg = toSvg(layOutImage({ plot, view, settings, texts }, layout, look.textWidth), settings);
      expect(svg).not.toMatch(/="[^"]*(NaN|Infinity)|<script|\0/);
      expect(svg).not.toMatch(/>(NaN|−?Infinity)</);
    }),
    { seed: 9, numRuns: 400 },
  );
});
