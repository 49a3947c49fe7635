import { expose, transfer } from 'comlink';
import { compareFrames, comparisonRows, type Comparison } from '../src/graphs/compareFrames';

function buffersOf(comparison: Comparison): ArrayBufferLike[] {
  if (comparison.kind === 'distance') return [];
  if (comparison.kind === 'map') return [comparison.grid.values.buffer];
  return comparison.lines.flatMap(({ x, y }) => [x.buffer, y.buffer]);
}

const api = {
  compare(...args: Parameters<typeof compareFrames>): Comparison {
    const result = compareFrames(...args);
    return transfer(result, buffersOf(result));
  },

  csv(...args: Parameters<typeof comparisonRows>): { rows: Blob; count: number } {
    const { rows, count } = comparisonRows(...args);
    return { rows: new Blob(rows), count };
  },
};

export type CompareWorker = typeof api;
expose(api);
