import { expect, test } from 'vitest';
import { withError } from './digits';

test.each([
  [0.09636, 0.0291, '0.096 ± 0.029'],
  [1.73, 0.00268, '1.7300 ± 0.0027'],
  [1269.2, 6.13, '1269.2 ± 6.1'],
  [1269234, 6130, '1269200 ± 6100'],
  [-2.951, 0.0996, '-2.95 ± 0.10'],
  [1.23456, 0, '1.235'],
  [1.23456, NaN, '1.235'],
])('%d with the error %d is shown as %s', (value, error, text) => {
  expect(withError(value, error)).toBe(text);
});
