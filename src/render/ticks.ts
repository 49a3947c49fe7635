import { range, ticks, tickStep } from 'd3-array';
import type { Range } from './description';

export interface Tick {
  /** How far along the axis, from 0 to 1. */
  fraction: number;
  label: string;
}

const MARGIN = 0.06;
/** Data that vary by less than this share of their size are drawn as constant, not as magnified noise. */
const NARROWEST = 1e-3;

/** A range that holds `low` to `high` with a margin, but does not pad past zero. */
export function fitRange(low: number, high: number, narrowest = NARROWEST): Range {
  if (!(low <= high)) return [0, 1];
  const size = Math.max(Math.abs(low), Math.abs(high));
  if (size === 0) return [-1, 1];
  const span = high - low;
  const margin = Math.max(MARGIN * span, (narrowest * size - span) / 2);
  return [low >= 0 ? Math.max(0, low - margin) : low - margin, high + margin];
}

/** Round values about `spacing` pixels apart, with just enough digits to tell them apart. */
export function niceTicks([low, high]: Range, pixels: number, spacing: number): Tick[] {
  if (!(high > low)) return [];
  let count = Math.max(2, Math.round(pixels / spacing));
  // One tick gives no scale.
  if (ticks(low, high, count).length < 2) count *= 2;
  const stepExponent = Math.floor(Math.log10(tickStep(low, high, count)) + 1e-9);
  const size = Math.max(Math.abs(low), Math.abs(high));
  const format = (value: number): string => {
    if (size < 1e6 && size >= 1e-3) return value.toFixed(Math.min(20, Math.max(0, -stepExponent)));
    if (value === 0) return '0';
    const digits = Math.floor(Math.log10(Math.abs(value)) + 1e-9) - stepExponent;
    return value.toExponential(Math.min(20, Math.max(0, digits))).replace('+', '');
  };
  return ticks(low, high, count).map((value) => ({
    fraction: (value - low) / (high - low),
    label: format(value).replaceAll('-', '−'),
  }));
}

/** Decades, with 2 and 5 between them if there is room; within a decade, round values as on any axis. */
export function logTicks([low, high]: Range, pixels: number, spacing: number): Tick[] {
  const [first, last] = [Math.log10(low), Math.log10(high)];
  const place = (value: number): number => (Math.log10(value) - first) / (last - first);
  if (last - first < 1) {
    return niceTicks([low, high], pixels, 1.6 * spacing).map(({ fraction, label }) => ({
      fraction: place(low + fraction * (high - low)),
      label,
    }));
  }
  const decade = pixels / (last - first);
  const every = Math.ceil(spacing / decade);
  const digits = decade * Math.log10(2) >= 0.7 * spacing ? [1, 2, 5] : [1];
  return range(every * Math.floor(first / every), last + 1, every)
    .flatMap((exponent) =>
      digits.map((digit) => {
        const text = `${digit}e${exponent}`;
        const label = first >= -3 && last < 5 ? String(Number(text)) : text.replace('-', '−');
        return { fraction: place(Number(text)), label };
      }),
    )
    .filter(({ fraction }) => fraction > -1e-9 && fraction < 1 + 1e-9);
}

/** A reading with enough digits to show a change of `step`, and at least four. */
export function formatFinely(value: number, step: number): string {
  const size = Math.abs(value);
  const digits = Math.min(16, Math.floor(Math.log10(size)) - Math.floor(Math.log10(step)) + 1);
  if (!Number.isFinite(value) || !(digits > 3)) return formatValue(value);
  const text =
    size >= 1e6 || size < 1e-3
      ? value.toExponential(digits - 1)
      : value.toPrecision(Math.max(digits, 4, Math.ceil(Math.log10(size + 1))));
  return text.replace('+', '').replaceAll('-', '−');
}

/** A reading to four significant digits; a dash where there is none. */
export function formatValue(value: number | undefined): string {
  if (value === undefined || !Number.isFinite(value)) return '–';
  const size = Math.abs(value);
  if (size === 0) return '0';
  const text =
    size >= 1e6 || size < 1e-3
      ? value.toExponential(2).replace('+', '')
      : value.toFixed(Math.max(0, 3 - Math.floor(Math.log10(size))));
  return text.replaceAll('-', '−');
}
