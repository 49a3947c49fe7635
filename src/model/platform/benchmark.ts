// What the /bench page measures, and the report that it downloads.
import { evenlySpaced, type Grid } from '../geometry/polylines';

export interface Comparison {
  work: string;
  oursMs: number;
  peer: string;
  peerMs: number;
}

/** Of a task that has no peer. */
export interface Timing {
  work: string;
  ms: number;
}

export interface FrameRate {
  work: string;
  framesPerSecond: number;
  /** Of the main thread. 0 if none passed 50 ms, and null if the browser does not tell. */
  longestTaskMs: number | null;
}

export interface BenchResults {
  comparisons: Comparison[];
  timings: Timing[];
  rates: FrameRate[];
  /** What could not be measured, and why. */
  notes: string[];
}

export interface Adapter {
  name: string;
  /** Whether it is emulated on the processor. */
  isSoftware: boolean;
}

export const SOFTWARE_RENDERER = /swiftshader|llvmpipe|lavapipe|software|basic render/i;

export interface Hardware {
  /** As the user names it, since a browser does not. */
  processor: string;
  threads: number;
  platform: string;
  browser: string;
  pixelRatio: number;
  webGl: Adapter | null;
  webGpu: Adapter | null;
}

export interface BenchReport extends BenchResults {
  format: 'separatrix-bench';
  version: 1;
  release: string;
  measuredAt: string;
  hardware: Hardware;
  /** False if the run was cancelled. */
  isComplete: boolean;
}

/** The measurements that run in a worker. Each reports a result as soon as it has one. */
export type BenchWorker = Record<
  'solver' | 'scenario' | 'reconstruction' | 'isolines' | 'webGpu',
  (report: (results: Partial<BenchResults>) => unknown) => Promise<void>
>;

export const BENCH_LEVELS = Array.from({ length: 20 }, (_, i) => i / 20);

/** A peak with ripples, which gives nested loops, islands, saddles and lines that leave the grid. */
export function rippledPeak(size: number, phase = 0): Grid {
  const axis = evenlySpaced(-1, 1, size);
  const bell = axis.map((x) => Math.exp(-3 * x * x));
  const [across, up] = [axis.map((x) => Math.sin(5 * x + phase)), axis.map((y) => Math.cos(4 * y))];
  const values = new Float32Array(size * size);
  for (let j = 0; j < size; j++)
    for (let i = 0; i < size; i++) values[j * size + i] = bell[i] * bell[j] + 0.1 * across[i] * up[j];
  return { values, x: axis, y: axis };
}

export function describeAdapter(adapter: Adapter | null): string {
  if (!adapter) return 'not available';
  return adapter.isSoftware ? `${adapter.name} (software rendering)` : adapter.name;
}

export function describeLongestTask({ longestTaskMs }: FrameRate): string {
  if (longestTaskMs === null) return 'not reported';
  return longestTaskMs === 0 ? 'under 50 ms' : `${Math.round(longestTaskMs)} ms`;
}
