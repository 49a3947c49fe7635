/** To this many significant digits. Twelve remove the noise of a change of unit and nothing else. */
export function rounded(value: number, digits = 12): number {
  return Number(value.toPrecision(digits)) + 0;
}

const PREFIXES = ['µ', 'm', '', 'k', 'M', 'G'];

/** A few digits and a prefixed unit, as in "12.5 kA". */
export function quantity(value: number, unit: string, digits = 3): string {
  const shown = rounded(value, digits);
  const thousands = shown === 0 ? 0 : Math.floor(Math.log10(Math.abs(shown)) / 3 + 1e-9);
  const step = Math.max(-2, Math.min(3, thousands));
  return `${rounded(shown / 1000 ** step, digits)} ${PREFIXES[step + 2]}${unit}`.replace(/^-/, '−');
}
