import fc from 'fast-check';
import { expect, test } from 'vitest';
import { MOST_FILES, readAddress, readFiles, withFile, writeAddress, type View } from './view';

const read = (address: string) => readAddress(new URL(address, 'http://localhost/'));

test('an address restores all of a view', () => {
  const view: View = {
    files: [
      { id: 'b', colour: 2 },
      { id: 'a', colour: 0 },
    ],
    isComparing: true,
    differsFirst: false,
    dimension: '1D',
    timeUnit: 'µs',
    timeWindow: [-0.5, 1e-7],
    cards: {
      layers: { hidden: ['b:0', 'a:TCV'] },
      EDENS: { unit: '1e19 m^-3', logY: true, x: [0, 0.5] },
      IP: { logX: true, y: [-1e21, 2e21] },
    },
    layers: ['MEP', 'PBP'],
    freeGraphs: ['{"y":"/a, b & c#d"}'],
  };
  const cursors = { '': 0.0032, ETEMP: 0 };
  expect(read(writeAddress(view, cursors))).toEqual({ view, cursors });
});

test('a plain view is only its files', () => {
  const { view, cursors } = read('?dim=5D&t=soon&window=3,1&colours=1#a%2Cb,a,,no/id');
  expect(writeAddress(view, cursors)).toBe('#a,b');
  expect(read('#content').view.files).toEqual([]);
});

test('any address reads as a view that is written back unchanged', () => {
  const name = fc.constantFrom(
    't',
    'window',
    'colours',
    'layers',
    'IP.x',
    'IP.at',
    'IP.log',
    'IP.hide',
    'differs',
    '__proto__.unit',
    'free',
  );
  const text = fc.oneof(
    fc.string(),
    fc.stringMatching(/^[01]:[\dT,-]{0,9}$/),
    fc.array(fc.integer(), { maxLength: 3 }).map(String),
  );
  fc.assert(
    fc.property(fc.array(fc.tuple(name, text)), fc.string(), (query, hash) => {
      const rewrite = (address: string) => writeAddress(read(address).view, read(address).cursors);
      const once = rewrite(`?${new URLSearchParams(query)}#${hash}`);
      expect(rewrite(once)).toBe(once);
    }),
    { seed: 5, numRuns: 300 },
  );
});

test('hidden lines take little room, and stay with their file', () => {
  const { view } = read('#a,b');
  const others = Array.from({ length: 500 }, (_, line) => `b:${line}`).toSpliced(7, 1);
  const cards = { PROBES: { hidden: [...others, 'gone:1', 'a:3'] } };
  expect(writeAddress({ ...view, cards }, {})).toBe('?PROBES.hide=0:3&PROBES.hide=1:0-6,8-499#a,b');
  expect(read('?PROBES.hide=0:0-6,8-499&PROBES.hide=2:1#b,a').view.cards.PROBES.hidden).toEqual(others);
  expect(read('?IP.hide=0:0-99999999999,9-3#a').view.cards.IP.hidden).toHaveLength(4000);
});

test('a file keeps its colour while others come and go', () => {
  const files = withFile(readFiles('a,b,c').slice(1), 'd');
  expect(files.map(({ id, colour }) => id + colour)).toEqual(['b1', 'c2', 'd0']);
  expect(readFiles(Array.from({ length: 99 }, (_, i) => i).join())).toHaveLength(MOST_FILES);
});
