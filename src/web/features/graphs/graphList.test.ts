import fc from 'fast-check';
import { expect, test } from 'vitest';
import { GRAPH_TEMPLATES } from '../../../graphs/catalogue';
import type { FreeGraph } from '../../../graphs/freeGraph';
import { inOrder, withMove } from './graphList';

const free = (id: string) =>
  ({ version: 1, id, name: id, value: { source: '/a', unit: null }, axes: [] }) as FreeGraph;
const GRAPHS = [free('free-a'), free('free-b'), ...GRAPH_TEMPLATES];

test('any run of moves gives the order that moving within a list gives', () => {
  const index = fc.nat(GRAPHS.length - 1);
  fc.assert(
    fc.property(fc.array(fc.tuple(index, index)), (moves) => {
      const expected = GRAPHS.map(({ id }) => id);
      let order = {};
      for (const [from, to] of moves) {
        order = withMove(GRAPHS, order, expected[from], expected[to]);
        expected.splice(to, 0, ...expected.splice(from, 1));
      }
      expect(inOrder(GRAPHS, order).map(({ id }) => id)).toEqual(expected);
    }),
    { seed: 5, numRuns: 100 },
  );
});

test('only the graphs that left their default place are stored', () => {
  const swapped = withMove(GRAPH_TEMPLATES, {}, 'MEP', 'TCV');
  expect(swapped).toEqual({ TCV: 10_001, MEP: 10_002 });
  expect(withMove(GRAPH_TEMPLATES, swapped, 'MEP', 'TCV')).toEqual({});
});
