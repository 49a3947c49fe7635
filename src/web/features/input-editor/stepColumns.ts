// The parts of a step, and the columns that the tables show for each.
import type { Steps } from '../../../formats/nsfsim/editing/draft';
import { fieldName, HEATER_PARTS, heaterName, RADII_KEY } from '../../../formats/nsfsim/editing/fieldNames';
import { AVERAGE_KEYS, HEATER_KEYS, PROFILE_KEYS, type HeaterKey } from '../../../formats/nsfsim/input';
import { STEP_FIELDS, type StepFieldKey } from '../../../formats/nsfsim/parameters';
import { signalUnit, type Machine } from '../../../model/machine';

export interface StepPart {
  title: string;
  /** A step that holds an empty object under this key has the part switched on, though it gives no field yet. */
  group?: string;
  keys: readonly StepFieldKey[];
}

export const STEP_PARTS = {
  signals: { title: 'Signals', keys: ['signals'] },
  heating: { title: 'Heating', group: 'heating', keys: HEATER_KEYS },
  averages: { title: 'Overwrite Externally', group: 'average_parameters', keys: AVERAGE_KEYS },
  profiles: {
    title: 'External Profiles',
    group: 'external_profiles',
    keys: [RADII_KEY, ...PROFILE_KEYS],
  },
} as const satisfies Record<string, StepPart>;

export interface StepColumn {
  key: StepFieldKey;
  /** For one number of a list: its place, and what the others are where nothing else says. */
  item?: { index: number; defaults: readonly number[] };
  title: string;
  /** Below the title. */
  unit: string;
  /** Tells it from all other columns. */
  name: string;
  /** Other headings that mean it in a pasted block. */
  aliases?: readonly string[];
}

/** Off, and otherwise a parabola on a small share of the radius at the centre. */
export const NEW_HEATER = [0, 0, 0.3, 2];

export function showUnit(unit: string): string {
  return unit.replace('1e19 ', '10¹⁹ ').replace('1e20 ', '10²⁰ ');
}

export function signalColumns({ coils }: Machine, controlMode: unknown): StepColumn[] {
  const defaults = coils.map(() => 0);
  return coils.map((coil, index) => ({
    key: 'signals',
    item: { index, defaults },
    title: coil.name,
    unit: signalUnit(coil, controlMode === 1),
    name: coil.name,
  }));
}

export function heaterColumns(keys: readonly HeaterKey[]): StepColumn[] {
  return keys.flatMap((key) =>
    HEATER_PARTS.map(({ label, unit }, index) => ({
      key,
      item: { index, defaults: NEW_HEATER },
      title: heaterName(key),
      unit: unit ? `${label}, ${unit}` : label,
      name: fieldName(key, index, []),
      aliases: [heaterName(key), key].flatMap((heater) => [
        `${label} of ${heater}`,
        `${heater} ${label}`,
        ...(index === 0 ? [heater] : []),
        // With one heater, the part alone says enough.
        ...(keys.length === 1 ? [label] : []),
      ]),
    })),
  );
}

export function fieldColumn(key: StepFieldKey): StepColumn {
  const isRadius = key === RADII_KEY;
  return {
    key,
    title: fieldName(key, undefined, []),
    unit: isRadius ? 'normalised' : showUnit(STEP_FIELDS[key].unit),
    name: fieldName(key, undefined, []),
    aliases: isRadius ? [key, 'rho'] : [key.replace(/_(profile|evolution)$/, '')],
  };
}

export const AVERAGE_COLUMNS = AVERAGE_KEYS.map(fieldColumn);

/** Those of `keys` that some step gives. */
export function keysInUse<Key extends string>(steps: Steps, keys: readonly Key[]): Key[] {
  const given = new Set<string>();
  for (const step of steps) for (const key in step) given.add(key);
  return keys.filter((key) => given.has(key));
}
