import { rounded } from '../../../model/text/digits';

/** As one would type it, with a power of ten where there would be many zeros. */
export function short(value = NaN, digits = 7): string {
  const shown = rounded(value, digits);
  const isPlain = shown === 0 || (Math.abs(shown) >= 1e-3 && Math.abs(shown) < 1e5);
  return isPlain ? String(shown) : shown.toExponential().replace('+', '');
}
