/** NaN unless the whole text is a decimal number. A comma is refused, since it may mean either of two things. */
export function parseNumber(text: string): number {
  const plain = text.trim().replaceAll('−', '-');
  const value = /^[+-]?(\d+(\.\d*)?|\.\d+)(e[+-]?\d+)?$/i.test(plain) ? Number(plain) : NaN;
  return Number.isFinite(value) ? value : NaN;
}

/** The number that a text spells, or else the value as it is. */
export function asNumber(value: unknown): unknown {
  const number = typeof value === 'string' ? parseNumber(value) : NaN;
  return Number.isNaN(number) ? value : number;
}

export function isNumberList(value: unknown): value is number[] {
  return Array.isArray(value) && value.every((item) => typeof item === 'number');
}
