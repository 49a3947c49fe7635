// What a form shows of an input's own key: each field's place under it, its label and its unit.
import { get } from 'es-toolkit/compat';
import { omit } from 'es-toolkit/object';
import { ELEMENTS } from '../../../solver/ions';
import type { Source } from '../../../solver/sources';
import { CRITICAL_GRADIENT } from '../../../solver/transport';
import { isJsonObject, type JsonObject } from '../normalise';

export interface OwnField {
  /** Dotted, under the input's own key. */
  path: string;
  label: string;
  help: string;
  unit?: string;
  /** The SI value of that unit. */
  scale?: number;
  /** What counts where the input gives nothing, in that unit. */
  fallback?: number;
  /** For a choice: each one's name and what it writes. The first is the default, and writes nothing. */
  choices?: Record<string, [name: string, value?: unknown]>;
  /** The path of a choice, and the one that this field belongs to. */
  under?: [path: string, choice: string];
}

const MEGA = 1e6;
const DENSITY = { unit: '10¹⁹ m⁻³', scale: 1e19 };
const named = (names: Record<string, string>): OwnField['choices'] =>
  Object.fromEntries(Object.entries(names).map(([key, name], i) => [key, i > 0 ? [name, key] : [name]]));

export function belonging(path: string, choice: string, fields: OwnField[]): OwnField[] {
  return fields.map((field) => ({ ...field, path: `${path}.${field.path}`, under: [path, choice] }));
}

// prettier-ignore
export const MODEL_FIELDS: readonly OwnField[] = [
  {
    path: 'plasma.transport', label: 'Transport model', help: 'What gives the diffusivities of heat and particles. All are estimates.',
    choices: {
      standard: ['Standard: mixed Bohm, stiff in H-mode'],
      criticalGradient: ['Critical gradient', { kind: 'criticalGradient' }],
      bohmGyroBohm: ["Bohm and gyro-Bohm, in TORAX's form", { kind: 'bohmGyroBohm' }],
      qlknn: ['QLKNN neural network', { kind: 'qlknn' }],
      given: ['Given coefficients', { kind: 'given', electronHeat: 1, ionHeat: 1, particles: 0.3 }],
    },
  },
  ...belonging('plasma.transport', 'criticalGradient', [
    { path: 'stiffness', label: 'Stiffness', fallback: CRITICAL_GRADIENT.stiffness, help: 'The factor on χi above the threshold.' },
    { path: 'ionOverElectron', label: 'χi over χe', fallback: CRITICAL_GRADIENT.ionOverElectron, help: 'The electrons follow the ions.' },
  ]),
  ...belonging('plasma.transport', 'given', [
    { path: 'electronHeat', label: 'χe', unit: 'm²/s', help: "The electrons' heat diffusivity." },
    { path: 'ionHeat', label: 'χi', unit: 'm²/s', help: "The ions' heat diffusivity." },
    { path: 'particles', label: 'D', unit: 'm²/s', help: 'The diffusivity of particles.' },
    { path: 'velocity', label: 'v', unit: 'm/s', fallback: 0, help: 'Their velocity, outwards.' },
  ]),
  { path: 'plasma.confinementFactor', label: 'Confinement factor', fallback: 1, help: 'Scales the predicted stored energy by about this much, to match a shot.' },
  { path: 'plasma.targetH98', label: 'Target H98', help: 'Changes that factor during the run until H98 has this value.' },
  { path: 'plasma.mode', label: 'Confinement mode', help: 'By default the plasma changes mode at the L–H threshold.', choices: named({ auto: 'By the L–H threshold', L: 'Always L-mode', H: 'Always H-mode' }) },
  {
    path: 'plasma.pedestal', label: 'Pedestal', help: 'The edge of an H-mode.',
    choices: { predicted: ['Predicted'], given: ['Given values', { kind: 'given', rho: 0.9, electronTemperature: 1000 }] },
  },
  ...belonging('plasma.pedestal', 'given', [
    { path: 'rho', label: 'ρ of its top', help: 'Where the values hold.' },
    { path: 'electronTemperature', label: 'Te at its top', unit: 'eV', help: 'Held there in H-mode.' },
    { path: 'ionTemperature', label: 'Ti at its top', unit: 'eV', help: 'If empty, it is Te.' },
    { path: 'density', label: 'Density at its top', ...DENSITY, help: 'If empty, it is free.' },
  ]),
  { path: 'plasma.fuel', label: 'Fuel', help: 'Only D–T burns.', choices: named({ D: 'Deuterium', H: 'Hydrogen', DT: 'Deuterium and tritium' }) },
  ...ELEMENTS.map((element) => ({ path: `plasma.impurities.${element}`, label: `Share of ${element}`, help: 'Among the impurity ions, whose number Zeff gives. Only the ratios count. With none, all are carbon.' })),
];

// prettier-ignore
export const FIRST_STATE_FIELDS: readonly OwnField[] = [
  { path: 'start.density', label: 'First density', ...DENSITY, help: 'Averaged over the volume. The pressure then follows from it and the temperatures. If empty, it follows from the pressure.' },
  { path: 'start.densityPeaking', label: 'Its peaking', help: 'On the axis over the average, where it has no profile; 1.5 if empty.' },
  { path: 'start.densityProfile', label: 'Density profile', help: 'It is scaled to the first density.' },
  { path: 'start.electronTemperatureShape', label: 'Shape of Te', help: 'In place of a parabola from the axis to the edge.' },
  { path: 'start.ionTemperatureShape', label: 'Shape of Ti', help: 'In place of a parabola from the axis to the edge.' },
  { path: 'start.electronTemperatureProfile', label: 'Te profile', help: 'In place of t_e_axis and t_e_bndry.' },
  { path: 'start.ionTemperatureProfile', label: 'Ti profile', help: 'In place of t_i_axis and t_i_bndry.' },
  { path: 'start.mode', label: 'First mode', help: 'For first profiles that have a pedestal.', choices: named({ L: 'L-mode', H: 'H-mode' }) },
  { path: 'start.wallCurrents', label: 'Wall current', unit: 'kA', scale: 1e3, fallback: 0, help: 'In all. It divides as a uniform loop voltage would drive it.' },
];

const SHAPE = { position: 0, halfWidth: 0.5, degree: 2 };
const POWER = { path: 'power', label: 'Power', unit: 'MW', scale: MEGA, help: 'As absorbed.' };
const RATE = { path: 'rate', label: 'Rate', unit: '10²⁰/s', scale: 1e20, help: 'Electrons a second.' };
const SHAPE_FIELDS: OwnField[] = [
  { path: 'position', label: 'Position', unit: 'ρ', help: 'Of its peak.' },
  { path: 'halfWidth', label: 'Half-width', unit: 'ρ', help: 'Beyond this it is zero.' },
];

export interface SourceForm {
  name: string;
  /** That a new one starts with. */
  values: JsonObject;
  fields: OwnField[];
}

// prettier-ignore
export const SOURCE_FORMS: Record<Source['kind'], SourceForm> = {
  beam: {
    name: 'Neutral beam', values: { power: MEGA, energy: 75e3, pitch: 0.6, ...SHAPE, halfWidth: 0.9 },
    fields: [
      POWER,
      { path: 'energy', label: 'Energy', unit: 'keV', scale: 1e3, help: 'Of one atom.' },
      { path: 'pitch', label: 'Pitch', help: 'Its speed along the plasma current over its whole speed, from −1 to 1.' },
      ...SHAPE_FIELDS,
    ],
  },
  electronCyclotron: {
    name: 'Electron-cyclotron waves', values: { power: MEGA, efficiency: 0.2, ...SHAPE, position: 0.4, halfWidth: 0.2 },
    fields: [POWER, { path: 'efficiency', label: 'Drive efficiency', help: 'About 0.2 at best, 0 for heating alone, and negative against the plasma current.' }, ...SHAPE_FIELDS],
  },
  heating: {
    name: 'Heating', values: { species: 'ions', power: MEGA, ...SHAPE },
    fields: [{ path: 'species', label: 'Heats', help: 'It acts at once.', choices: { ions: ['Ions', 'ions'], electrons: ['Electrons', 'electrons'] } }, POWER, ...SHAPE_FIELDS],
  },
  currentDrive: {
    name: 'Driven current', values: { current: 1e4, ...SHAPE },
    fields: [{ path: 'current', label: 'Current', unit: 'kA', scale: 1e3, help: 'Along the plasma current if positive.' }, ...SHAPE_FIELDS],
  },
  gasPuff: {
    name: 'Gas puff', values: { rate: 1e20 },
    fields: [RATE, { path: 'decayLength', label: 'Depth', unit: 'ρ', fallback: 0.1, help: 'Over which it decays from the edge.' }],
  },
  pellets: {
    name: 'Pellets', values: { frequency: 10, size: 1e19, ...SHAPE, position: 0.7, halfWidth: 0.2 },
    fields: [
      { path: 'frequency', label: 'Frequency', unit: 'Hz', help: 'The first comes after one period.' },
      { path: 'size', label: 'Size', unit: '10²⁰', scale: 1e20, help: 'Electrons in one pellet.' },
      ...SHAPE_FIELDS,
    ],
  },
  fuelling: { name: 'Fuelling', values: { rate: 1e20, ...SHAPE }, fields: [RATE, ...SHAPE_FIELDS] },
};

/** A name as a part of a dotted path. */
export const pathKey = (name: string): string => name.replaceAll('%', '%25').replaceAll('.', '%2E');
export const keysOf = (path: string): string[] => path.split('.').map(decodeURIComponent);

export const valueAt = (own: unknown, path: string): unknown => get(own, keysOf(path));

/** The key of the choice that a value stands for. */
export const choiceOf = (value: unknown): unknown =>
  isJsonObject(value) ? (value.kind ?? value.source ?? 'on') : value;

/** These loops are on even when they have no settings. */
const KEPT_EMPTY = ['controllers.current', 'controllers.shape'];

/** A copy with one value set, or removed along with the objects that this leaves empty. */
export function withValue(own: unknown, path: string, value: unknown): JsonObject | undefined {
  function changed(part: unknown, keys: string[], depth: number): unknown {
    if (depth === keys.length) return value;
    const [holder, key] = [isJsonObject(part) ? part : {}, keys[depth]];
    const inner = changed(holder[key], keys, depth + 1);
    const result = inner === undefined ? omit(holder, [key]) : { ...holder, [key]: inner };
    return Object.keys(result).length > 0 || KEPT_EMPTY.includes(keys.slice(0, depth).join('.'))
      ? result
      : undefined;
  }
  return changed(own, keysOf(path), 0) as JsonObject | undefined;
}
