// A step's results as clients read them. Each name is a MATLAB identifier and keeps its type and length.
import type { Machine } from '../machine';
import { Profile, Scalar } from './codes';
import { slice, type Span } from './frame';
import type { RunStart } from './recording';

const SCALARS = {
  time: [Scalar.time, 's'],
  ip: [Scalar.ip, 'A'],
  vloop: [Scalar.loopVoltage, 'V'],
  plasma_resistance: [Scalar.plasmaResistance, 'Ohm'],
  rmaxis: [Scalar.axisR, 'm'],
  zmaxis: [Scalar.axisZ, 'm'],
  rxpt1: [Scalar.xPoint1R, 'm'],
  zxpt1: [Scalar.xPoint1Z, 'm'],
  rxpt2: [Scalar.xPoint2R, 'm'],
  zxpt2: [Scalar.xPoint2Z, 'm'],
  kappa: [Scalar.elongation, '1'],
  tri: [Scalar.triangularity, '1'],
  li: [Scalar.internalInductance, '1'],
  betap: [Scalar.poloidalBeta, '1'],
  q0: [Scalar.q0, '1'],
  q95: [Scalar.q95, '1'],
  is_diverted: [Scalar.diverted, '1'],
  gamma: [Scalar.growthRate, '1/s'],
  pmag: [Scalar.psiAxis, 'Wb/rad'],
  pbound: [Scalar.psiOutline, 'Wb/rad'],
  psisep: [Scalar.psiSeparatrix, 'Wb/rad'],
  artificial_voltage: [Scalar.artificialVoltage, 'V'],
  artificial_br: [Scalar.artificialRadialField, 'T'],
  artificial_bz: [Scalar.artificialVerticalField, 'T'],
} as const;

const LIST_UNITS = {
  loops: 'Wb',
  probes: 'T',
  coil_currents: 'A-turns',
  coil_voltages: 'V',
  passive_currents: 'A',
  rho: '1',
  q: '1',
  edens: 'm^-3',
  etemp: 'eV',
  itemp: 'eV',
} as const;

/** JSON has no NaN, so a missing value, such as that of a second X-point, is null. */
type Value = number | null;

export type OutParams = Record<keyof typeof SCALARS, Value> &
  Record<keyof typeof LIST_UNITS, Value[]> & { bdry: [Value, Value][] };

export const OUT_PARAM_UNITS = {
  ...Object.fromEntries(Object.entries(SCALARS).map(([name, [, unit]]) => [name, unit])),
  ...LIST_UNITS,
  bdry: 'm',
} as Readonly<Record<keyof OutParams, string>>;

const orNull = (value: number): Value => (Number.isFinite(value) ? value : null);

export function outParams(
  frame: Float64Array,
  { layout, rho }: Pick<RunStart, 'layout' | 'rho'>,
  machine: Machine,
): OutParams {
  const list = (span: Span): Value[] => Array.from(slice(frame, span), orNull);
  const outline = list(layout.outline);
  const scalars = Object.entries(SCALARS).map(([name, [scalar]]) => [name, orNull(frame[scalar])]);
  return {
    ...(Object.fromEntries(scalars) as Record<keyof typeof SCALARS, Value>),
    loops: list(layout.loops),
    probes: list(layout.probes),
    coil_currents: Array.from(slice(frame, layout.coilCurrents), (current, i) =>
      orNull(current * machine.coils[i].signal_turns),
    ),
    coil_voltages: list(layout.coilVoltages),
    passive_currents: list(layout.passiveCurrents),
    bdry: Array.from({ length: outline.length / 2 }, (_, i) => [outline[2 * i], outline[2 * i + 1]]),
    rho: Array.from(rho),
    q: list(layout.profiles[Profile.q]),
    edens: list(layout.profiles[Profile.electronDensity]),
    etemp: list(layout.profiles[Profile.electronTemperature]),
    itemp: list(layout.profiles[Profile.ionTemperature]),
  };
}
