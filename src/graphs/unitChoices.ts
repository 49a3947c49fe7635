import { uniq } from 'es-toolkit';
import { conversionFactor } from '../model/text/units';
import { UNITS } from './catalogue';

export const CATALOGUE_UNITS = uniq(Object.values(UNITS).flat());

const isSame = (one: string, other: string): boolean => Math.abs(conversionFactor(one, other)! - 1) < 1e-12;

/** `unit`, and then the catalogue's other units that measure the same thing. */
export function unitsLike(unit: string): string[] {
  const alike = CATALOGUE_UNITS.filter((other) => conversionFactor(unit, other) !== undefined);
  return [unit, ...alike.filter((other) => !isSame(unit, other))];
}

/** `unit` as `units` spell it, or as it is if it is none of them; undefined if it measures something else. */
export function spelledAs(unit: string | null, units: readonly string[]): string | undefined {
  if (unit === null || conversionFactor(unit, units[0]) === undefined) return undefined;
  // Ampere-turns equal amperes in number only.
  if (/turn/i.test(unit)) return unit;
  return units.find((other) => isSame(unit, other)) ?? unit;
}
