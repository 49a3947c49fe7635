// A field of an input's steps or of a scenario's keyframes, taken as one waveform.
import { omit } from 'es-toolkit';
import type { Machine } from '../../model/machine';
import { quote } from '../../model/text/problems';
import { HEATER_KEYS, type HeaterKey } from '../nsfsim/input';
import type { JsonObject } from '../nsfsim/normalise';
import { changedAt, refuseKey, type KeyPath } from './keyPath';
import { mapNumbers, numbersIn, scaling } from './values';

/** The place inside each row's value: a heater's power unless another of its numbers is named, or a coil's signal. */
function placeInRow(path: KeyPath, { coils }: Machine): string[] {
  const [field, ...rest] = path.parts;
  if (HEATER_KEYS.includes(field as HeaterKey) && rest.length === 0) return ['0'];
  if (field !== 'signals') return rest;
  const coil = coils.findIndex(({ name }) => name === rest.join('.'));
  if (coil < 0 && rest.length === 0 && !path.isFactor)
    refuseKey(path, `needs a coil, as in signals.${coils[0].name}`);
  return coil < 0 ? rest : [String(coil)];
}

/** A number scales the waveform. Any other value holds from the first row on. */
export function setOverTime(
  rows: JsonObject[],
  path: KeyPath,
  value: unknown,
  machine: Machine,
): JsonObject[] {
  const [field] = path.parts;
  const isGiven = rows.some((row) => row[field] !== undefined);
  const isWhole = path.parts.length === 1 && !path.isFactor;
  if (isWhole && (typeof value !== 'number' || !isGiven)) {
    if (HEATER_KEYS.includes(field as HeaterKey) && typeof value === 'number')
      refuseKey(
        path,
        `is off throughout, so it has no shape. First set all of it, as in ${field}=[1,0.2,0.3,2]`,
      );
    return rows.map((row, i) => (i === 0 ? { ...row, [field]: value } : omit(row, [field])));
  }
  if (!isGiven) refuseKey(path, `has nothing to change, since ${quote(field)} is never given`);
  const place = [field, ...placeInRow(path, machine)];
  const changed = (change: (old: unknown) => unknown): JsonObject[] =>
    rows.map((row) => (row[field] === undefined ? row : (changedAt(row, place, path, change) as JsonObject)));
  const found: unknown[] = [];
  changed((old) => found.push(old));
  const scale = scaling(numbersIn(found), path, value);
  return changed((old) => mapNumbers(old, scale));
}
