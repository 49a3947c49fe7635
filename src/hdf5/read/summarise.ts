import { pointBox, sizeOf, tilesOf, type Box } from '../../model/files/box';
import { DatasetError, elementOf, toJsonNumber, type Summary } from '../../model/files/dataset';
import type { Variable } from './context';
import { READ_LIMITS } from './limits';

/** Goes through a box a tile at a time, so its size does not show in memory. */
export function summarise(variable: Variable, box: Box): Summary {
  const size = sizeOf(box.count);
  if (size > READ_LIMITS.summaryValues) {
    const detail = `Its ${size} values are more than the ${READ_LIMITS.summaryValues} that one summary covers. Ask for a frame.`;
    throw new DatasetError('too_large', detail);
  }
  let [min, max, notFinite] = [Infinity, -Infinity, 0];
  let exact: { min: bigint; max: bigint } | undefined;
  let isExact = true;
  for (const tile of tilesOf(box, variable.tile)) {
    const { values, integers } = variable.read(tile);
    for (let i = 0; i < values.length; i++) {
      const value = values[i];
      if (!Number.isFinite(value)) {
        notFinite++;
        continue;
      }
      if (value < min) min = value;
      if (value > max) max = value;
      if (!integers) {
        isExact = false;
        continue;
      }
      exact ??= { min: integers[i], max: integers[i] };
      if (integers[i] < exact.min) exact.min = integers[i];
      if (integers[i] > exact.max) exact.max = integers[i];
    }
  }
  const lastIndex = box.start.map((from, axis) => from + box.count[axis] - 1);
  const [first, last] = [box.start, lastIndex].map((index) => elementOf(variable.read(pointBox(index)), 0));
  const range =
    exact && isExact
      ? {
          min: toJsonNumber(exact.min),
          max: toJsonNumber(exact.max),
          span: toJsonNumber(exact.max - exact.min),
        }
      : { min: notFinite < size ? min : null, max: notFinite < size ? max : null };
  return { first, last, ...range, not_finite: notFinite };
}
