// The keys of an input or a scenario that are worth suggesting. Any other can still be typed.
import { maxBy } from 'es-toolkit';
import { EXTENSION_KEY, HEATER_KEYS, type HeaterKey } from '../nsfsim/input';
import { isJsonObject, type JsonObject } from '../nsfsim/normalise';
import { isUsed, PARAMETERS, STEP_FIELDS, type Modes } from '../nsfsim/parameters';
import { isScenario, type Subject } from '.';
import { numbersIn } from './values';

export interface OfferedKey {
  key: string;
  /** Its present value, or a waveform's peak. */
  value: number;
  unit: string;
  help: string;
}

/** Of the fields under an input's own key that are not pure numbers. */
const OWN_UNITS: Record<string, string> = {
  power: 'W',
  density: 'm⁻³',
  energy: 'eV',
  rate: '1/s',
  delay: 's',
  lag: 's',
};

const peakOf = (value: unknown): number | undefined => maxBy(numbersIn(value), Math.abs);

function leavesOf(value: unknown, key: string): OfferedKey[] {
  // A designed input has one for each segment, which would bury the rest.
  if (key.endsWith('.wallCurrents')) return [];
  if (isJsonObject(value) && !('values' in value))
    return Object.entries(value).flatMap(([name, inner]) => leavesOf(inner, `${key}.${name}`));
  const peak = Array.isArray(value) || (isJsonObject(value) && 'rho' in value) ? undefined : peakOf(value);
  return peak === undefined
    ? []
    : [{ key, value: peak, unit: OWN_UNITS[key.split('.').at(-1)!] ?? '', help: '' }];
}

function waveformsOf(rows: unknown): OfferedKey[] {
  const given = Array.isArray(rows) ? rows.filter(isJsonObject) : [];
  return Object.entries(STEP_FIELDS).flatMap(([key, { kind, unit, help }]) => {
    const isHeater = HEATER_KEYS.includes(key as HeaterKey);
    if (!isHeater && kind !== 'number') return [];
    const value = peakOf(given.map((row) => (isHeater ? numbersIn(row[key])[0] : row[key])));
    return value === undefined
      ? []
      : [{ key, value, unit: isHeater ? 'MW' : unit, help: isHeater ? "The heater's peak power." : help }];
  });
}

function ownKeysOf(input: JsonObject, prefix: string): OfferedKey[] {
  const factor = {
    key: `${prefix}.plasma.confinementFactor`,
    value: 1,
    unit: '',
    help: 'A factor on the predicted confinement.',
  };
  const leaves = leavesOf(input[EXTENSION_KEY], prefix);
  return leaves.some(({ key }) => key === factor.key) ? leaves : [...leaves, factor];
}

function inputKeys(input: JsonObject): OfferedKey[] {
  const parameters = Object.entries(PARAMETERS).flatMap(([key, parameter]) => {
    const [value, { kind, unit, help }] = [input[key], parameter];
    const isOffered = (kind === 'number' || key === 'steps_num') && isUsed(parameter, input as Modes);
    return isOffered && typeof value === 'number' ? [{ key, value, unit, help }] : [];
  });
  return [...waveformsOf(input.steps), ...parameters, ...ownKeysOf(input, EXTENSION_KEY)];
}

function scenarioKeys({ keyframes, shapes, parameters, b_tor, zeff }: JsonObject): OfferedKey[] {
  const current = peakOf((keyframes as JsonObject[]).map(({ ip }) => ip)) ?? 0;
  return [
    { key: 'ip', value: current, unit: 'A', help: "The plasma current's peak." },
    ...waveformsOf(keyframes),
    ...leavesOf(b_tor, 'b_tor').map((each) => ({ ...each, unit: 'T' })),
    ...leavesOf(zeff, 'zeff'),
    ...leavesOf(shapes, 'shapes'),
    ...ownKeysOf(isJsonObject(parameters) ? parameters : {}, `parameters.${EXTENSION_KEY}`),
  ];
}

export function offeredKeys({ machine, document }: Subject): OfferedKey[] {
  const factor = (key: string, help: string): OfferedKey => ({
    key: `machine.${key}*`,
    value: 1,
    unit: '',
    help,
  });
  return [
    ...(isScenario(document) ? scenarioKeys(document) : inputKeys(document)),
    ...(machine.passives.length > 0
      ? [factor('passives.*.resistivity', "A factor on the wall's resistivity.")]
      : []),
    factor('coils.*.resistance', "A factor on every coil's resistance."),
  ];
}
