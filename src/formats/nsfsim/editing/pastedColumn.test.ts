import fc from 'fast-check';
import { expect, test } from 'vitest';
import { parseColumn } from './pastedColumn';

const paste = (text: string, rows: number) => {
  const result = parseColumn(text, rows, { section: 'Signals' });
  return result.ok ? result.values : result.message;
};
const column = fc.array(
  fc.integer({ min: -2e9, max: 2e9 }).map((cents) => cents / 100),
  { minLength: 1, maxLength: 20 },
);

test('a column or row reads alike from a spreadsheet in any of these languages', () => {
  const property = fc.property(
    column,
    fc.constantFrom('en-US', 'de-DE', 'fr-FR', 'de-CH', 'sv-SE', 'ru-RU'),
    fc.boolean(),
    fc.constantFrom('\n', '\r\n', '\r', '\t', ';'),
    fc.constantFrom('', '\r\n', '\n\n'),
    (values, locale, useGrouping, gap, end) => {
      const { format } = new Intl.NumberFormat(locale, { useGrouping, minimumFractionDigits: 2 });
      expect(paste(values.map(format).join(gap) + end, values.length)).toEqual(values);
    },
  );
  fc.assert(property, { seed: 1, numRuns: 500 });
});

test('a list as programs print it keeps every digit', () => {
  const doubles = fc.array(
    fc.double({ noNaN: true, noDefaultInfinity: true }).map((value) => value + 0),
    { minLength: 1 },
  );
  const property = fc.property(doubles, fc.constantFrom(',', ', ', ' ', ';\n'), (values, gap) => {
    expect(paste(`[${values.join(gap)}]`, values.length)).toEqual(values);
  });
  fc.assert(property, { seed: 2, numRuns: 500 });
});

test.each<[string, number, number[] | RegExp]>([
  ['1,5\n2,5', 2, [1.5, 2.5]],
  ['1,5\n2,5', 4, [1, 5, 2, 5]],
  ['1,5\n2,5', 3, /could be separators \(4 values.* or decimal marks \(2 values.*row count \(3\)/],
  ['1,234\n5,678', 2, /decimal marks \(2 values, from 1.234\) or thousands marks \(2 values, from 1234\)/],
  ['1,234\n0,678', 2, [1.234, 0.678]],
  ['1,234\n12.5', 2, [1234, 12.5]],
  ['1,5E+03\n-2,25E-01', 2, [1500, -0.225]],
  ['"1,5"\n"2,5"', 2, [1.5, 2.5]],
  ['\uFEFFF1A (A-turns)\r\n1\r\n2\r\n', 2, [1, 2]],
  ['one\n2', 2, /^Failed to parse pasted array: \[one, 2\]$/],
  ['NaN\n1\n2', 2, /^Failed to parse/],
  ['1\n#DIV/0!', 2, /^Failed to parse pasted array: \[1, #DIV\/0!\]$/],
  ['(1,200.5)\n3\n(4)', 3, [-1200.5, 3, -4]],
  ['(1, 2)', 2, [1, 2]],
  ['(5)', 1, /^Failed to parse/],
  ['5%', 1, /^Failed to parse/],
  [' \r\n', 2, /^Pasted array is empty\.$/],
  ['1\n\n3', 3, /^Pasted array length \(2\) does not match the existing steps length \(3\) for Signals$/],
])('%j into %i rows', (text, rows, expected) => {
  if (expected instanceof RegExp) expect(paste(text, rows)).toMatch(expected);
  else expect(paste(text, rows)).toEqual(expected);
});

test('a list of free length takes what has one reading', () => {
  expect(parseColumn('0,0.5,1')).toEqual({ ok: true, values: [0, 0.5, 1] });
  expect(parseColumn('0, 1')).toEqual({ ok: true, values: [0, 1] });
  expect(parseColumn('0\n0,5\n1')).toMatchObject({ ok: false });
  expect(parseColumn('0\n0,5\n1', 3)).toEqual({ ok: true, values: [0, 0.5, 1] });
});
