import { contours } from 'd3-contour';
import type { Contourer } from '../src/engine/contour';
import { BENCH_LEVELS, rippledPeak, type Comparison } from '../src/model/platform/benchmark';

export const ISOLINE_SIZES = [65, 257, 1025];
const ROUNDS = 5;
const ROUND_MS = 100;

/** The time of one call, from the best of several rounds. The first rounds also warm the compilers. */
export async function timeCall(work: () => unknown, clock: () => number): Promise<number> {
  let best = Infinity;
  for (let round = 0; round < ROUNDS; round++) {
    const start = clock();
    let calls = 0;
    for (; clock() - start < ROUND_MS; calls++) await work();
    best = Math.min(best, (clock() - start) / calls);
  }
  return best;
}

/** With the copies into and out of wasm memory counted. It runs in Node and in a browser, each with its clock. */
export async function compareIsolines(
  contourer: Contourer,
  size: number,
  clock: () => number,
): Promise<Comparison> {
  const grid = rippledPeak(size);
  const peer = contours().size([size, size]).thresholds(BENCH_LEVELS);
  const peerValues = Array.from(grid.values);
  return {
    work: `Isolines, ${size}×${size}, ${BENCH_LEVELS.length} levels`,
    oursMs: await timeCall(() => contourer.isolines(grid, BENCH_LEVELS), clock),
    peer: 'd3-contour',
    peerMs: await timeCall(() => peer(peerValues), clock),
  };
}
