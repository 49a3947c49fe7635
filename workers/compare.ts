import { expose, transfer } from 'comlink';
import { compareFrames, type Comparison } from '../src/model/compareFrames';

const api = {
  compare(...args: Parameters<typeof compareFrames>): Comparison {
    const result = compareFrames(...args);
    const arrays =
      result.kind === 'lines'
        ? result.lines.flatMap(({ x, y }) => [x, y])
        : result.kind === 'map'
          ? [result.grid.values]
          : [];
    return transfer(
      result,
      arrays.map(({ buffer }) => buffer),
    );
  },
};

export type CompareWorker = typeof api;
expose(api);
