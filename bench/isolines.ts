import { contours } from 'd3-contour';
import { loadInlineContourer } from '../src/engine/contourInline';
import { evenlySpaced, type Grid } from '../src/model/polylines';
import { cpuMs, type Timing } from './timing';

const SIZES = [65, 257, 1025];
const LEVELS = Array.from({ length: 20 }, (_, i) => i / 20);
const ROUNDS = 5;
const ROUND_MS = 100;

/** A peak with ripples, which gives nested loops, islands, saddles and lines that leave the grid. */
function rippledPeak(size: number): Grid {
  const axis = evenlySpaced(-1, 1, size);
  const values = Float32Array.from({ length: size * size }, (_, node) => {
    const x = axis[node % size];
    const y = axis[Math.floor(node / size)];
    return Math.exp(-3 * (x * x + y * y)) + 0.1 * Math.sin(5 * x) * Math.cos(4 * y);
  });
  return { values, x: axis, y: axis };
}

/** CPU time of one call, from the best of several rounds. The first rounds also warm the compilers. */
function timeCall(work: () => unknown): number {
  const rounds = Array.from({ length: ROUNDS }, () => {
    const start = cpuMs();
    let calls = 0;
    for (; cpuMs() - start < ROUND_MS; calls++) work();
    return (cpuMs() - start) / calls;
  });
  return Math.min(...rounds);
}

/** Twenty levels, with the copies into and out of wasm memory counted. */
export async function benchIsolines(): Promise<Timing[]> {
  const contourer = await loadInlineContourer();
  return SIZES.map((size) => {
    const grid = rippledPeak(size);
    const peer = contours().size([size, size]).thresholds(LEVELS);
    const peerValues = Array.from(grid.values);
    return {
      work: `Isolines, ${size}×${size}, ${LEVELS.length} levels`,
      oursMs: timeCall(() => contourer.isolines(grid, LEVELS)),
      peer: 'd3-contour',
      peerMs: timeCall(() => peer(peerValues)),
    };
  });
}
