import fc from 'fast-check';
import { expect, test } from 'vitest';
import { numberAdvice, parseTypedNumber } from './decimal';

test.each([
  ['1,9', 1.9],
  ['−0,125', -0.125],
  [',5', 0.5],
  ['1,', 1],
  ['1234,567', 1234.567],
  ['1,2000', 1.2],
  [' 2,5e-3 ', 0.0025],
  ['1.200', 1.2],
])('typed %j is %d', (text, value) => expect(parseTypedNumber(text)).toBe(value));

test.each([
  ['1,200', 'The comma may mean two things. Write 1200 or 1.2.'],
  ['-12,345', 'The comma may mean two things. Write -12345 or -12.345.'],
  ['1,200,000', 'Leave out the marks between thousands.'],
  ['1.200,5', 'Leave out the marks between thousands.'],
  ['1 200', 'Leave out the marks between thousands.'],
  ['1,2,3', 'Enter a number, such as 1.5 or 2e-3.'],
  ['2 T', 'Enter a number, such as 1.5 or 2e-3.'],
  ['', 'Enter a number, such as 1.5 or 2e-3.'],
])('typed %j is refused with its fix', (text, advice) => {
  expect(parseTypedNumber(text)).toBeNaN();
  expect(numberAdvice(text)).toBe(advice);
});

test('a number in either convention is read as itself or refused, never as another', () => {
  const spellings = ['en-US', 'de-DE'].map(
    (locale) => new Intl.NumberFormat(locale, { useGrouping: locale === 'en-US', maximumFractionDigits: 4 }),
  );
  const property = fc.property(
    fc.integer(),
    fc.nat(4),
    fc.constantFrom(...spellings),
    (digits, places, spelling) => {
      const value = digits / 10 ** places;
      expect([value, NaN]).toContainEqual(parseTypedNumber(spelling.format(value)));
    },
  );
  fc.assert(property, { seed: 1, numRuns: 2000, examples: [[1200, 0, spellings[0]]] });
});
