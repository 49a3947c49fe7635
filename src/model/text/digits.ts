/** To this many significant digits. Twelve remove the noise of a change of unit and nothing else. */
export function rounded(value: number, digits = 12): number {
  return Number(value.toPrecision(digits)) + 0;
}

/** Two digits of the error, and the value to the same place, as in "0.096 ± 0.029". */
export function withError(value: number, error: number): string {
  if (!(error > 0 && error < Infinity)) return String(rounded(value, 4));
  const places = Math.min(20, 1 - Number(error.toExponential(1).split('e')[1]));
  return [value, error]
    .map((number) => (Math.round(number * 10 ** places) / 10 ** places).toFixed(Math.max(0, places)))
    .join(' ± ');
}

const PREFIXES = ['µ', 'm', '', 'k', 'M', 'G'];

/** A few digits and a prefixed unit, as in "12.5 kA". */
export function quantity(value: number, unit: string, digits = 3): string {
  const shown = rounded(value, digits);
  const thousands = shown === 0 ? 0 : Math.floor(Math.log10(Math.abs(shown)) / 3 + 1e-9);
  const step = Math.max(-2, Math.min(3, thousands));
  return `${rounded(shown / 1000 ** step, digits)} ${PREFIXES[step + 2]}${unit}`.replace(/^-/, '−');
}
