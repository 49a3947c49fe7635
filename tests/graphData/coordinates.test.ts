// Coordinates that lie in another group, or that hold the edges of intervals.
import type { File, Group } from 'h5wasm';
import { expect, test } from 'vitest';
import { detailsOf } from '../../src/graphs/read/sourceArray';
import { usualGraph } from '../../src/web/features/graph-data/freeDraft';
import { sampleFile } from '../support/sampleFile';
import { expectClose, items, openGraphs, put, range } from './support';

const bareDimension = (file: File, path: string, length: number) =>
  put(file, path, new Float32Array(length)).make_scale(
    'This is a netCDF dimension but not a netCDF variable.',
  );

test('a dimension without values takes the nearest variable above it of its name and length', async () => {
  const bytes = await sampleFile((file) => {
    put(file, '/time', [0, 2, 4], { units: 's' });
    put(file, '/rho', [0, 0.1, 0.2]);
    put(file, '/run/time', range(5), { units: 's' });
    put(file, '/run/rho', [0, 0.5, 1]);
    for (const name of ['time', 'rho', 'species']) bareDimension(file, `/run/core/${name}`, 3);
    for (const [name, across] of Object.entries({ temp_el: 'rho', charge: 'species' })) {
      const dataset = put(file, `/run/core/${name}`, range(9), { shape: [3, 3], units: 'keV' });
      ['time', across].forEach((dimension, axis) => dataset.attach_scale(axis, `/run/core/${dimension}`));
    }
  });
  const { auto, graphs } = await openGraphs(bytes);
  expect(
    ['temp_el', 'charge'].map((name) => graphs.file.describe({ path: `/run/core/${name}` }).axes),
  ).toEqual([
    ['/time', '/run/rho'],
    ['/time', null],
  ]);
  const [{ x, y }] = auto('ETEMP').lines(2);
  expectClose([...x, ...y], [0, 0.5, 1, 6000, 7000, 8000]);
});

test("NeXus's values lie in the middle of their intervals, but one value too many is elsewhere a mistake", async () => {
  const bytes = await sampleFile((file) => {
    put(file, '/instrument/counts', range(6), { shape: [2, 3] });
    put(file, '/data/energy', [0, 2, 6, 12]);
    put(file, '/data/t', [0, 1, 4], { units: 's' });
    file.create_soft_link('/instrument/counts', '/data/counts');
    const group = file.get('/data') as Group;
    group.create_attribute('NX_class', 'NXdata');
    group.create_attribute('axes', ['t', 'energy']);
    for (const name of ['ip', 'time', 'time_edges'])
      put(file, `/plain/${name}`, name === 'ip' ? [5, 6] : [0, 2, 4]);
  });
  const { byHand, graphs, view } = await openGraphs(bytes);
  const map = view({ free: usualGraph('free-a', '/data/counts', detailsOf(graphs.file, '/data/counts')) });
  const profile = byHand('Q', items({ y: '/data/counts', x: '/data/energy', extra_dimension: '/data/t' }));
  expect([[...profile.lines(1)[0].x], [...profile.lines(1)[0].y], [...profile.describe().times!]]).toEqual([
    [1, 4, 9],
    [3, 4, 5],
    [0.5, 2.5],
  ]);
  expect(map.describe().notes).toEqual(expect.arrayContaining(['energy is the middle of each interval.']));
  expect([...byHand('IP', items({ y: '/plain/ip A', x: '/plain/time_edges s' })).lines()[0].x]).toEqual([
    1, 3,
  ]);
  expect(() => byHand('IP', items({ y: '/plain/ip A', x: '/plain/time s' }))).toThrow('The lengths differ');
});
