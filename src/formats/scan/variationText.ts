// A variation as it is typed, on the command line and in Python.
import { parseNumber } from '../../model/text/decimal';
import { InputError, quote } from '../../model/text/problems';
import type { Variation } from './schema';

const FORMS =
  'Write A,B,C for a list, FROM:TO:COUNT for even steps, FROM:TO to sample, or MEAN~SIGMA for normal errors';

export function readVariation(key: string, text: string): Variation {
  const mark = [':', '~'].find((each) => text.includes(each)) ?? ',';
  const numbers = text.split(mark).map(parseNumber);
  const [first, second, count] = numbers;
  if (!numbers.some(Number.isNaN)) {
    if (mark === ',') return { key, values: numbers };
    if (numbers.length === 2)
      return mark === '~' ? { key, mean: first, sigma: second } : { key, from: first, to: second };
    if (numbers.length === 3 && mark === ':') return { key, from: first, to: second, count };
  }
  throw new InputError([{ path: key, message: `${key} cannot take ${quote(text)}. ${FORMS}.` }]);
}
