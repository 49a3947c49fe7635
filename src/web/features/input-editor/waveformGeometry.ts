// Where a waveform's points and line lie on its plot.
import { bisectLeft, bisectRight } from 'd3-array';
import type { Range } from '../../../render/description';
import type { Waveform } from './stepValues';

/** Room to drag into, as a share of the values' span; and the least span, as a share of their size. */
const HEADROOM = 0.2;
const LEAST_SPAN = 0.2;

/** The points in a range of steps, `to` exclusive. */
export function pointsWithin({ steps }: Waveform, [low, high]: Range): [from: number, to: number] {
  return [bisectLeft(steps, low), bisectRight(steps, high)];
}

export function valueRange(values: Float64Array, fromZero: boolean): Range {
  let [least, high] = [values[0] ?? 0, values[0] ?? 0];
  for (let i = 1; i < values.length; i++) {
    if (values[i] < least) least = values[i];
    if (values[i] > high) high = values[i];
  }
  const low = fromZero ? Math.min(0, least) : least;
  const span = Math.max(high - low, LEAST_SPAN * Math.max(-low, high)) || 1;
  const margin = HEADROOM * span + (span - (high - low)) / 2;
  return [fromZero && low === 0 ? 0 : low - margin, high + margin];
}

/** To the digits that one pixel tells apart. */
export function roundToPixel(value: number, perPixel: number): number {
  const unit = 10 ** Math.floor(Math.log10(perPixel));
  return Number((Math.round(value / unit) * unit).toPrecision(12));
}

/** An SVG path through points `from` to `to`. Each pixel's column keeps only its first, least, greatest and last. */
export function linePath(
  { steps, values }: Waveform,
  [from, to]: readonly [number, number],
  x: (step: number) => number,
  y: (value: number) => number,
): string {
  const corners: string[] = [];
  const pixelsPerStep = x(1) - x(0);
  for (let first = from; first < to;) {
    const pixel = Math.round(x(steps[first]));
    const edge = steps[first] + (pixel + 0.5 - x(steps[first])) / pixelsPerStep;
    let [low, high, next] = [values[first], values[first], first + 1];
    for (; next < to && steps[next] < edge; next++) {
      low = Math.min(low, values[next]);
      high = Math.max(high, values[next]);
    }
    for (const value of next - first > 1 ? [values[first], low, high, values[next - 1]] : [low])
      corners.push(`${pixel},${y(value).toFixed(1)}`);
    first = next;
  }
  return corners.length > 0 ? `M${corners.join('L')}` : '';
}
