// The values of each run of a scan. They take only arithmetic, so every host finds the same bits.
import { range } from 'es-toolkit';
import { seededRandom } from '../../model/random';
import { rounded } from '../../model/text/digits';
import type { Scan, Variation } from './schema';
import { sobol } from './sobol';

export const DEFAULT_SAMPLES = 128;
/** A sample has few enough digits to be typed into `run --set`. */
const SAMPLE_DIGITS = 8;
/** Normal errors end at this share of either tail, which is 4.75 σ. */
const TAIL = 1e-6;

export const isSampled = (variation: Variation): boolean => !('values' in variation || 'count' in variation);

const lengthOf = (variation: Variation): number =>
  'values' in variation ? variation.values.length : 'count' in variation ? variation.count : 1;

const samplesOf = ({ vary, samples = DEFAULT_SAMPLES }: Pick<Scan, 'vary' | 'samples'>): number =>
  vary.some(isSampled) ? samples : 1;

export const countRuns = (scan: Pick<Scan, 'vary' | 'samples'>): number =>
  scan.vary.reduce((count, variation) => count * lengthOf(variation), samplesOf(scan));

/** The inverse of the normal distribution, by Newton's method on its power series. */
export function normalQuantile(share: number): number {
  const wanted = (Math.min(1 - TAIL, Math.max(TAIL, share)) - 0.5) * Math.sqrt(2 * Math.PI);
  let x = 0;
  for (let round = 0; round < 30; round++) {
    // With g = exp(x²/2) and s = Σ x^(2n+1)/(2n+1)!!, the integral of 1/g from 0 is s/g.
    let [g, s, gTerm, sTerm] = [0, 0, 1, x];
    for (let n = 1; g + gTerm !== g; n++) {
      g += gTerm;
      s += sTerm;
      gTerm *= (x * x) / (2 * n);
      sTerm *= (x * x) / (2 * n + 1);
    }
    const change = wanted * g - s;
    x += change;
    if (Math.abs(change) < 1e-10) break;
  }
  return x;
}

/** One in each of `count` equal parts, in a random order. */
function latin(count: number, random: () => number): number[] {
  const order = range(count);
  for (let i = count - 1; i > 0; i--) {
    const other = Math.floor(random() * (i + 1));
    [order[i], order[other]] = [order[other], order[i]];
  }
  return order.map((part) => (part + random()) / count);
}

/** The values that each key takes: along its side of the grid, or in each sample. */
export function axesOf(scan: Scan): number[][] {
  const { method = 'sobol', seed = 0 } = scan;
  const count = samplesOf(scan);
  const signed = seededRandom(seed);
  const random = (): number => (signed() + 1) / 2;
  const shares = (dimension: number): number[] =>
    method === 'sobol'
      ? sobol(dimension, count, random())
      : method === 'latin'
        ? latin(count, random)
        : Array.from({ length: count }, random);
  let dimension = 0;
  return scan.vary.map((variation) => {
    if ('values' in variation) return variation.values;
    if ('sigma' in variation)
      return shares(dimension++).map((share) =>
        rounded(variation.mean + variation.sigma * normalQuantile(share), SAMPLE_DIGITS),
      );
    const { from, to } = variation;
    if (!('count' in variation))
      return shares(dimension++).map((share) => rounded(from + share * (to - from), SAMPLE_DIGITS));
    const last = variation.count - 1;
    return range(last + 1).map((i) => rounded((from * (last - i) + to * i) / last));
  });
}

/** Runs are numbered like nested loops: the grid's first key changes slowest, and the samples fastest. */
export function pointsOf(scan: Scan): (index: number) => Record<string, number> {
  const axes = axesOf(scan);
  const samples = samplesOf(scan);
  const total = countRuns(scan);
  return (index) => {
    let stride = total;
    return Object.fromEntries(
      scan.vary.map((variation, i) => {
        const length = lengthOf(variation);
        const place = isSampled(variation)
          ? index % samples
          : Math.floor(index / (stride /= length)) % length;
        return [variation.key, axes[i][place]];
      }),
    );
  };
}
