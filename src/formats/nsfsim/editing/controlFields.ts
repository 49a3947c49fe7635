// What a form shows of the control system under an input's own key.
import type { Machine } from '../../../model/machine';
import { magnitudeOf } from '../../../model/supply';
import { STANDARD_GAPS } from '../../../solver/control';
import { belonging, pathKey, type OwnField } from './ownFields';

const CENTIMETRES = { unit: 'cm', scale: 0.01 };
const MILLISECONDS = { unit: 'ms', scale: 1e-3 };
const offOrOn = (on: string, value: object): OwnField['choices'] => ({ off: ['Off'], on: [on, value] });
const SPEED = {
  path: 'speed',
  label: 'Speed',
  unit: '1/s',
  help: 'How fast it removes an error. If empty, as fast as the wall allows.',
};

/** Choices that name a source, so that each of those can drive the loop. */
function sourceLoop(
  path: string,
  label: string,
  help: string,
  sources: [name: string, most: number][],
  fields: OwnField[],
): OwnField[] {
  const choices = Object.fromEntries(
    sources.map(([source, most]) => [source, [`By ${source}`, { source, most }]]),
  );
  return [
    {
      path,
      label,
      help,
      choices: { off: [sources.length > 0 ? 'Off' : 'Off: add a source first'], ...choices },
    },
    ...sources.flatMap(([source]) => belonging(path, source, fields)),
  ];
}

/** @param heaters, fuellers the names of the run's sources */
// prettier-ignore
export const loopFields = (heaters: string[], fuellers: string[]): OwnField[] => [
  { path: 'controllers.current', label: 'Current loop', help: 'Holds the plasma current with the coils that act as its transformer.', choices: offOrOn('By the solenoid', {}) },
  ...belonging('controllers.current', 'on', [{ path: 'target', label: 'Target current', unit: 'MA', scale: 1e6, help: 'If empty, the first current.' }]),
  { path: 'controllers.shape', label: 'Shape loop', help: 'Keeps the first boundary and its X-points, or brings gaps to their targets.', choices: offOrOn('Isoflux', {}) },
  ...belonging('controllers.shape', 'on', [
    ...Object.keys(STANDARD_GAPS).map((gap) => ({ path: `gaps.${gap}`, label: `Target ${gap} gap`, ...CENTIMETRES, help: 'From the limiter toward the guess of the axis. If empty, it has no target of its own.' })),
    SPEED,
  ]),
  ...sourceLoop('controllers.density', 'Density loop', 'Holds the average density. It needs density_mode 0.', fuellers.map((name) => [name, 1e22]), [
    { path: 'target', label: 'Target density', unit: '10¹⁹ m⁻³', scale: 1e19, help: 'If empty, the first density.' },
    { path: 'most', label: 'Most fuelling', unit: '1/s', help: 'Electrons or pellets a second.' },
  ]),
  ...sourceLoop('controllers.energy', 'Energy loop', 'Holds the thermal energy.', heaters.map((name) => [name, 2e7]), [
    { path: 'target', label: 'Target energy', unit: 'MJ', scale: 1e6, help: 'If empty, the first energy.' },
    { path: 'most', label: 'Most heating', unit: 'MW', scale: 1e6, help: 'Of that source.' },
  ]),
];

export const SUPPLY_LIMITS_FIELD: OwnField = {
  path: 'supplyLimits',
  label: 'The limits bind',
  help: 'Signals that are not bound run as given, with a warning where they pass a limit.',
  choices: {
    feedback: ['The feedback'],
    all: ['The feedback and the signals', 'all'],
    none: ['Nothing', 'none'],
  },
};

/** @param supply what holds where the input gives nothing */
// prettier-ignore
export const supplyFields = (coil: string, supply: Machine['coils'][number]['supply'] = {}): OwnField[] =>
  [
    { path: 'current', label: 'Max current', unit: 'A', fallback: magnitudeOf(supply.current), help: 'In one turn.' },
    { path: 'voltage', label: 'Max voltage', unit: 'V', fallback: magnitudeOf(supply.voltage), help: 'Across the circuit.' },
    { path: 'slew', label: 'Slew rate', unit: 'V/ms', scale: 1e3, fallback: supply.slew && supply.slew / 1e3, help: 'The fastest change of the voltage.' },
    { path: 'delay', label: 'Delay', ...MILLISECONDS, fallback: supply.delay && 1e3 * supply.delay, help: 'By which it follows its command.' },
    { path: 'lag', label: 'Lag', ...MILLISECONDS, fallback: supply.lag && 1e3 * supply.lag, help: 'The time constant with which it then does.' },
    { path: 'failsAt', label: 'Fails at', ...MILLISECONDS, help: 'From then on the coil is shorted.' },
  ].map((field) => ({ ...field, path: `supplies.${pathKey(coil)}.${field.path}` }));

/** The outputs that a form offers a sensor for, with their names and units. */
export const SENSED: Record<string, [name: string, unit: string, scale: number]> = {
  zmaxis: ['Height of the axis', 'mm', 1e-3],
  rmaxis: ['Radius of the axis', 'mm', 1e-3],
  ip: ['Plasma current', 'kA', 1e3],
  ...Object.fromEntries(
    Object.keys(STANDARD_GAPS).map((gap) => [`gaps.${gap}`, [`Gap: ${gap}`, 'mm', 1e-3]]),
  ),
  edens_avg: ['Density', '10¹⁹ m⁻³', 1e19],
  stored_energy: ['Stored energy', 'kJ', 1e3],
  loops: ['Every flux loop', 'mWb', 1e-3],
  probes: ['Every probe', 'mT', 1e-3],
};

export function sensorFields(output: string): OwnField[] {
  const [, unit, scale] = SENSED[output];
  return [
    { path: 'noise', label: 'Noise', unit, scale, help: 'A standard deviation, drawn anew at each step.' },
    { path: 'offset', label: 'Offset', unit, scale, help: 'Added to every reading.' },
    { path: 'delay', label: 'Delay', ...MILLISECONDS, help: 'By which it reads late.' },
    { path: 'lag', label: 'Lag', ...MILLISECONDS, help: 'The time constant of its filter.' },
    { path: 'failsAt', label: 'Fails at', ...MILLISECONDS, help: 'From then on it keeps its last reading.' },
  ].map((field) => ({ ...field, path: `sensors.${pathKey(output)}.${field.path}` }));
}
