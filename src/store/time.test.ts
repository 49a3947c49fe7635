import { expect, test } from 'vitest';
import { oneMonthAfter } from './time';

test.each([
  ['2027-03-15', '2027-04-15'],
  ['2027-12-31', '2028-01-31'],
  ['2028-01-31', '2028-02-29'],
])('a month after %s is %s', (day, expected) => {
  expect(oneMonthAfter(`${day}T10:00:00.000Z`)).toBe(`${expected}T10:00:00.000Z`);
});
