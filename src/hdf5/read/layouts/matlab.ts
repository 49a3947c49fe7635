import { sizeOf, wholeBox } from '../../../model/files/box';
import { DatasetError } from '../../../model/files/dataset';
import { READ_LIMITS } from '../limits';
import { checkSize } from '../storage';
import { columnReader, type StoredDataset } from '../storedDataset';
import type { Layout } from './layout';

const NUMERIC_CLASS = /^(double|single|logical|u?int\d+)$/;

/** Characters are UTF-16. With the axes reversed, each line of a character matrix runs down a column. */
function readText(stored: StoredDataset): string {
  const { shape } = stored;
  checkSize(2 * sizeOf(shape), READ_LIMITS.textBytes);
  const { values } = columnReader(stored)(wholeBox(shape));
  const lines = new Array<string>(shape.length > 1 ? shape[shape.length - 1] : 1).fill('');
  values.forEach((code, i) => (lines[i % lines.length] += String.fromCharCode(code)));
  return lines.length > 1 ? lines.map((line) => line.trimEnd()).join('\n') : lines[0];
}

/** MATLAB's -v7.3 files, which store several things as numbers that are none. */
export function matlabLayout(stored: StoredDataset): Layout | undefined {
  const matlabClass = stored.attributes.text('MATLAB_class');
  if (matlabClass === undefined) return undefined;
  if (Number(stored.attributes.text('MATLAB_empty'))) throw new DatasetError('no_data', 'It is empty.');
  if (matlabClass === 'char')
    throw new DatasetError('not_numeric', 'It is text.', { text: readText(stored) });
  if (!NUMERIC_CLASS.test(matlabClass)) {
    throw new DatasetError('not_numeric', `It is a MATLAB ${matlabClass}, not an array of numbers.`);
  }
  return { facts: { reversed_axes: true } };
}
