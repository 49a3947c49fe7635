export { parseNumber } from '../../model/text/decimal';

const SHOWN_DIGITS = 7;

/** Short enough for a narrow field. */
export function showNumber(value: number | undefined): string {
  if (value === undefined) return '';
  const rounded = Number(value.toPrecision(SHOWN_DIGITS));
  const size = Math.abs(rounded);
  return size !== 0 && (size < 1e-4 || size >= 1e9)
    ? Number(value.toPrecision(5)).toExponential()
    : String(rounded);
}

/** Whatever a file holds where a number belongs. */
export function showValue(value: unknown): string {
  if (value === undefined || typeof value === 'number') return showNumber(value);
  return typeof value === 'string' ? value : JSON.stringify(value);
}

/** Moves a value by `steps` units of its second digit. */
export function nudge(value: number, steps: number, isInteger: boolean): number {
  const exponent = value === 0 ? -1 : Math.floor(Math.log10(Math.abs(value)) + 1e-9) - 1;
  const unit = Number(`1e${isInteger ? Math.max(0, exponent) : exponent}`);
  return Number((value + steps * unit).toPrecision(12));
}
