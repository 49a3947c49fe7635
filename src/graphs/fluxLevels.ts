import type { MapFrame, Range } from './data';

export interface FluxLevels {
  /** Rising and evenly spaced. */
  levels: number[];
  /** What the colours should span, rising. */
  range: Range;
  /** The one of `levels` that is the plasma's boundary. */
  boundary?: number;
}

/**
 * Contour levels for a frame. A flux map's extremes lie in the coils, so where the plasma's flux is known there are
 * `count` steps from the axis to the boundary, and as many again outside it. Otherwise they span the frame's values.
 */
export function fluxLevels(
  { plasma, valueRange }: Pick<MapFrame, 'plasma' | 'valueRange'>,
  count = 10,
): FluxLevels {
  if (plasma) {
    const { axis, boundary } = plasma;
    const step = Math.abs(boundary - axis) / count;
    const levels = Array.from({ length: 2 * count - 1 }, (_, i) => boundary + (i + 1 - count) * step);
    return { levels, range: [boundary - count * step, boundary + count * step], boundary };
  }
  const [low, high] = valueRange ?? [0, 1];
  if (low === high) return { levels: [], range: [low - (Math.abs(low) || 1), high + (Math.abs(high) || 1)] };
  const levels = Array.from(
    { length: 2 * count - 1 },
    (_, i) => low + ((i + 1) * (high - low)) / (2 * count),
  );
  return { levels, range: [low, high] };
}
