import type { PlotArea, Range } from './description';

export interface Scale {
  /** Not finite for a value that has no place. */
  toPixel(value: number): number;
  toValue(pixel: number): number;
}

/** Differences are taken in 64 bits before anything else, which keeps a deep zoom exact. */
function scaleOf([low, high]: Range, isLog: boolean, start: number, length: number): Scale {
  if (isLog) {
    const factor = length / Math.log(high / low);
    return {
      toPixel: (value) => start + Math.log(value / low) * factor,
      toValue: (pixel) => low * Math.exp((pixel - start) / factor),
    };
  }
  return {
    toPixel: (value) => start + ((value - low) / (high - low)) * length,
    toValue: (pixel) => low + ((pixel - start) / length) * (high - low),
  };
}

export function scalesOf({ left, top, width, height, x, y, logX, logY }: PlotArea): Record<'x' | 'y', Scale> {
  return { x: scaleOf(x, logX ?? false, left, width), y: scaleOf(y, logY ?? false, top + height, -height) };
}

/** Whether an axis can span it: ticks and pixels need a few hundred distinct numbers. */
export function isUsableRange(range: Range | undefined, isLog = false): range is Range {
  if (!range) return false;
  const [low, high] = range;
  const least = Math.max(1e-290, 1e-13 * Math.max(Math.abs(low), Math.abs(high)));
  return high - low > least && high - low < 1e300 && (!isLog || (low > 0 && high / low < 1e300));
}
