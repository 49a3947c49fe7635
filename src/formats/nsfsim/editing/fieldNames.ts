// What the editor's tables call the fields of an input, for their headings and for messages about them.
import { HEATER_KEYS, type HeaterKey } from '../input';

export const HEATER_PARTS = [
  { label: 'Power', unit: 'MW' },
  { label: 'Peak at', unit: 'ρ' },
  { label: 'Half-width', unit: 'ρ' },
  { label: 'Degree', unit: '' },
];

export const RADII_KEY = 'external_profile_norm_coords';

export function isHeaterKey(key: string): key is HeaterKey {
  return (HEATER_KEYS as readonly string[]).includes(key);
}

export function heaterName(key: string): string {
  return `${key.startsWith('ech') ? 'Electrons' : 'Ions'} #${key.slice(3)}`;
}

/** A whole field, or the number at `index` of its list. */
export function fieldName(key: string, index: number | undefined, coilNames: readonly string[]): string {
  if (key === 'signals') return index === undefined ? 'Signals' : (coilNames[index] ?? `Signal ${index + 1}`);
  const whole = isHeaterKey(key) ? heaterName(key) : key === RADII_KEY ? 'ρ' : key;
  if (index === undefined) return whole;
  if (isHeaterKey(key) && index in HEATER_PARTS) return `${HEATER_PARTS[index].label} of ${whole}`;
  return `${key === RADII_KEY || key.endsWith('_profile') ? 'Point' : 'Value'} ${index + 1} of ${whole}`;
}
