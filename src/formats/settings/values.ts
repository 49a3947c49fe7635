// What a setting does to the value that it meets.
import { maxBy } from 'es-toolkit';
import { isJsonObject } from '../nsfsim/normalise';
import { refuseKey, type KeyPath } from './keyPath';

const isOverTime = (value: unknown): value is { values: unknown; scale?: number } =>
  isJsonObject(value) && 'values' in value;

/** Of a number, a list, or the values of a waveform or a profile. */
export function numbersIn(value: unknown): number[] {
  if (typeof value === 'number') return [value];
  if (Array.isArray(value)) return value.flatMap(numbersIn);
  return isOverTime(value) ? numbersIn(value.values) : [];
}

export function mapNumbers(value: unknown, change: (number: number) => number): unknown {
  if (typeof value === 'number') return change(value);
  if (Array.isArray(value)) return value.map((item) => mapNumbers(item, change));
  return isOverTime(value) ? { ...value, values: mapNumbers(value.values, change) } : value;
}

/** A factor multiplies the numbers. Any other value scales them so that it is their peak. */
export function scaling(numbers: number[], path: KeyPath, value: unknown): (number: number) => number {
  if (typeof value !== 'number') refuseKey(path, 'takes a number');
  if (!path.isFactor) {
    const peak = maxBy(numbers, Math.abs);
    return peak ? (number) => (number / peak) * value : () => value;
  }
  if (numbers.every((number) => number === 0))
    refuseKey(path, 'has nothing to multiply: it is absent or 0. Give it a value in place of a factor');
  return (number) => number * value;
}

export function settled(old: unknown, path: KeyPath, value: unknown): unknown {
  if (path.isFactor) return mapNumbers(old, scaling(numbersIn(old), path, value));
  if (typeof value !== 'number') return value;
  if (isOverTime(old)) return mapNumbers(old, scaling(numbersIn(old), path, value / (old.scale ?? 1)));
  if (Array.isArray(old) && old.length > 1)
    refuseKey(path, `is a list. Name an item, as in ${path.key}[0], or multiply all with ${path.key}*`);
  return value;
}
