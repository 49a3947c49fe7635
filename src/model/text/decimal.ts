/** NaN unless the whole text is a decimal number. A comma is refused, since it may mean either of two things. */
export function parseNumber(text: string): number {
  const plain = text.trim().replaceAll('−', '-');
  const value = /^[+-]?(\d+(\.\d*)?|\.\d+)(e[+-]?\d+)?$/i.test(plain) ? Number(plain) : NaN;
  return Number.isFinite(value) ? value : NaN;
}

const TWO_WAY_COMMA = /^[+\-−]?[1-9]\d{0,2},\d{3}$/;
const GROUPED_DIGITS = /^[+\-−]?[1-9]\d{0,2}([,.'’\s]\d{3})+([.,]\d*)?$/;

/** As a person types it: a decimal comma is read, except in "1,200", where it may also mark thousands. */
export function parseTypedNumber(text: string): number {
  return TWO_WAY_COMMA.test(text.trim()) ? NaN : parseNumber(text.replace(',', '.'));
}

/** What to write in place of a text that is not read as a number. */
export function numberAdvice(text: string): string {
  const plain = text.trim();
  if (TWO_WAY_COMMA.test(plain))
    return `The comma may mean two things. Write ${plain.replace(',', '')} or ${parseNumber(plain.replace(',', '.'))}.`;
  if (!Number.isNaN(parseTypedNumber(plain))) return `Write ${parseTypedNumber(plain)}.`;
  if (GROUPED_DIGITS.test(plain)) return 'Leave out the marks between thousands.';
  return 'Enter a number, such as 1.5 or 2e-3.';
}

/** The number that a text spells, or else the value as it is. */
export function asNumber(value: unknown): unknown {
  const number = typeof value === 'string' ? parseNumber(value) : NaN;
  return Number.isNaN(number) ? value : number;
}

export function isNumberList(value: unknown): value is number[] {
  return Array.isArray(value) && value.every((item) => typeof item === 'number');
}
