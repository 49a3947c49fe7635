import { expect, test } from 'vitest';
import type { AxisFacts, GraphDescription, Range } from '../../../graphs/data';
import { graphSettings } from '../../../graphs/graphSettings';
import { EXPORT_PALETTE } from '../../../render/imageStyle';
import { legendEntries } from '../../../render/legend';
import { describePlot, type FileFrame } from './describePlot';
import { factsOf } from './facts';

const axis = (units: string[], range: Range): AxisFacts => ({
  label: 'a',
  unit: units[0],
  units,
  isTime: units[0] === 's',
  range,
});
const described = (more: Partial<GraphDescription>): GraphDescription => ({
  kind: 'traces',
  x: axis(['s', 'ms', 'µs'], [0, 0.02]),
  y: axis(['A', 'kA', 'MA'], [-3e4, 10]),
  traces: [],
  points: 2,
  equalScales: false,
  notes: [],
  ...more,
});

test('units suit the size of the data unless they are chosen', () => {
  expect(factsOf('IP', [described({})], undefined, null)).toMatchObject({
    x: { unit: 'ms', scale: 1e3 },
    y: { label: 'a (kA)', scale: 1e-3 },
    unitsAgree: true,
  });
  expect(factsOf('IP', [described({})], 'MA', 's')).toMatchObject({ x: { scale: 1 }, y: { scale: 1e-6 } });
  expect(factsOf('IP', [described({})], 'furlong', null)!.unit).toBe('kA');
  expect(
    factsOf('IP', [described({}), described({ y: axis(['V'], [0, 1]) })], undefined, null)!.unitsAgree,
  ).toBe(false);
});

test('a slider has the times of all files, and starts where they overlap', () => {
  const over = (...times: number[]) =>
    described({ frame: axis(['s', 'ms'], [0, 0]), times: Float64Array.from(times) });
  const { track } = factsOf('Q', [over(0, 2, 4), over(3, 4, 5)], undefined, null)!;
  expect([[...track!.points], track!.start]).toEqual([[0, 2, 3, 4, 5], 3]);
  expect(factsOf('Q', [over(0, 1), over(7, 8)], undefined, null)!.track!.start).toBe(0);
});

const values = Float64Array.of(0, 1);
const file = (label: string, colour: number, names: string[], requests: string[] = []): FileFrame => ({
  file: { id: label, label, colour },
  description: described({ traces: [...names, ...requests] }),
  frame: {
    kind: 'lines',
    index: 0,
    time: null,
    xRange: null,
    yRange: null,
    lines: [
      ...names.map((name) => ({ name })),
      ...requests.map((name, requestedFor) => ({ name, requestedFor })),
    ].map((line) => ({ ...line, x: values, y: values, sorted: true })),
  },
});

test('one signal is shown with its request, and with its partner in a file that names it otherwise', () => {
  const frames = [
    file('run', 3, ['CS', 'PF'], ['CS (requested)', 'PF (requested)']),
    file('shot', 0, ['F01', 'F02']),
  ];
  const facts = factsOf(
    'COIL_CURRENTS',
    frames.map(({ description }) => description),
    undefined,
    null,
  )!;
  expect(facts.signals).toEqual(['CS', 'PF', 'F01', 'F02']);
  const style = graphSettings.schema.parse({ legendLabelContent: 'signal' });
  expect(
    describePlot(facts, frames, style, { trace: 'F02' }).series.map(({ name, colour, dash }) => [
      name,
      colour,
      dash,
    ]),
  ).toEqual([
    ['PF', 3, 'solid'],
    ['PF (requested)', 3, 'dash'],
    ['F02', 0, 'solid'],
  ]);
});

test('many lines of several files have a legend entry for each file, and keep their own names', () => {
  const names = ['A', 'B', 'C', 'D', 'E'];
  const frames = [file('run', 0, names, ['A (requested)']), file('shot', 1, names)];
  const facts = factsOf('COIL_CURRENTS', [frames[0].description], undefined, null)!;
  const style = graphSettings.schema.parse({});
  const legendOf = (plot: ReturnType<typeof describePlot>) =>
    legendEntries(plot, EXPORT_PALETTE).map(({ name }) => name);
  const both = describePlot(facts, frames, style, {});
  expect(legendOf(both)).toEqual(['run', 'run (requested)', 'shot']);
  expect(both.series.slice(-5).map(({ name }) => name)).toEqual(names);
  expect(legendOf(describePlot(facts, frames.slice(1), style, {}))).toEqual(names);
});
