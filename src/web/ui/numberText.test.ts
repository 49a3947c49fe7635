import { expect, test } from 'vitest';
import { nudge, parseNumber, showNumber } from './numberText';

test('only a whole decimal number is read', () => {
  expect([' 1.5 ', '−2e-3', '.5', '7.'].map(parseNumber)).toEqual([1.5, -0.002, 0.5, 7]);
  for (const text of ['', '-', '1,5', '0x10', '1e', '1e999', '2 MA']) expect(parseNumber(text)).toBeNaN();
});

test('a value is shown briefly', () => {
  expect([971759.125, 1e-4, 8.386768957e-5, 0].map(showNumber)).toEqual([
    '971759.1',
    '0.0001',
    '8.3868e-5',
    '0',
  ]);
});

test('a nudge moves the second digit, without float noise', () => {
  expect([nudge(0.2, 1, false), nudge(1000, -1, true), nudge(3, 1, true), nudge(0, -1, false)]).toEqual([
    0.21, 900, 4, -0.1,
  ]);
});
