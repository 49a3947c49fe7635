import { ticks } from 'd3-array';
import { MAX_LEVELS } from '../model/geometry/polylines';
import { colourAt, mix, pale } from './colours';
import type { Field, Palette, Range, Rgb } from './description';
import type { Kernels } from './kernels';
import { isUsableRange } from './scale';
import { fitRange } from './ticks';

export interface ColourScale {
  /** Rising. */
  range: Range;
  levels: number[];
  /** Below the first level, between each two, and above the last. */
  bands: Rgb[];
  /** On each level. */
  lines: Rgb[];
}

const LEVELS = 16;
/** The pale ends of the colour maps would not show as lines, so those lean toward the text's colour. */
const LINE_CONTRAST = 0.2;
/** The greatest 32-bit float. */
export const LARGEST = 3.4028234e38;

/** Null for a field without values or a range. */
export function colourScaleOf(field: Field, kernels: Kernels, palette: Palette): ColourScale | null {
  const { colourMap = 'viridis' } = field;
  const given =
    field.levels &&
    [...new Set(field.levels)].filter((level) => Math.abs(level) < LARGEST).sort((a, b) => a - b);
  if (given && given.length >= MAX_LEVELS) {
    throw new RangeError(`At most ${MAX_LEVELS - 1} contour levels can be drawn, not ${given.length}.`);
  }
  const isReversed = field.range !== undefined && field.range[0] > field.range[1];
  const wanted = field.range && (isReversed ? ([field.range[1], field.range[0]] as const) : field.range);
  const range = isUsableRange(wanted) ? wanted : fittedRange(field, given, kernels);
  if (!range) return null;

  const [low, high] = range;
  const levels = given ?? ticks(low, high, LEVELS).filter((level) => level > low && level < high);
  const colour = (value: number): Rgb => {
    const fraction = (value - low) / (high - low);
    const pure = colourAt(colourMap, isReversed ? 1 - fraction : fraction);
    const shown = field.style === 'contour' ? mix(pure, palette.text, LINE_CONTRAST) : pure;
    return field.faint ? pale(palette, shown) : shown;
  };
  const bounds = [Math.min(low, ...levels), ...levels, Math.max(high, ...levels)];
  const bands = bounds.slice(1).map((upper, i) => colour((bounds[i] + upper) / 2));
  return { range, levels, bands, lines: levels.map(colour) };
}

function fittedRange(field: Field, levels: number[] | undefined, kernels: Kernels): Range | null {
  let [low, high] =
    levels && levels.length > 1
      ? [2 * levels[0] - levels[1], 2 * levels.at(-1)! - levels.at(-2)!]
      : kernels.range(field.grid.values);
  if (!(low <= high)) return null;
  if (field.colourMap === 'diverging') [low, high] = [-Math.max(-low, high), Math.max(-low, high)];
  // Levels closer than this would trace the rounding of 32-bit floats.
  return high - low > 1e-5 * Math.abs(high) ? [low, high] : fitRange(low, high);
}
