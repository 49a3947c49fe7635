// A step's results as clients read them. Each name is a MATLAB identifier and keeps its type and length.
import { mapValues, omit } from 'es-toolkit/object';
import { z } from 'zod';
import type { Machine } from '../machine';
import { Profile, Scalar } from './codes';
import { slice, type Span } from './frame';
import type { RunStart } from './recording';

/** Where each lies in a frame, and its unit. */
export const OUT_SCALARS = {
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

/** These are large, so a client has to ask for them. */
export const EXTRA_UNITS = { psirz: 'Wb/rad' } as const;
export type ExtraField = keyof typeof EXTRA_UNITS;
export const EXTRA_FIELDS = Object.keys(EXTRA_UNITS) as ExtraField[];

/** JSON has no NaN, so a missing value, such as that of a second X-point, is null. */
const Value = z.number().nullable();
type Value = z.infer<typeof Value>;
const Rows = z.array(z.array(Value));

export const OutParams = z.object({
  ...mapValues(OUT_SCALARS, ([, unit]) => Value.describe(unit)),
  ...mapValues(LIST_UNITS, (unit) => z.array(Value).describe(unit)),
  bdry: Rows.describe('m'),
  psirz: Rows.optional().describe(EXTRA_UNITS.psirz),
});
export type OutParams = z.infer<typeof OutParams>;

export const OUT_PARAM_UNITS = mapValues(
  omit(OutParams.shape, EXTRA_FIELDS),
  ({ description }) => description!,
);

const orNull = (value: number): Value => (Number.isFinite(value) ? value : null);

function toValues(numbers: Float32Array | Float64Array): Value[] {
  const values: Value[] = [];
  for (let i = 0; i < numbers.length; i++) values.push(orNull(numbers[i]));
  return values;
}

/** A square flux map as rows of rising Z, each of rising R. */
export function fluxRows(psi: Float32Array): Value[][] {
  const size = Math.sqrt(psi.length);
  return Array.from({ length: size }, (_, row) => toValues(psi.subarray(row * size, (row + 1) * size)));
}

export function outParams(
  frame: Float64Array,
  { layout, rho }: Pick<RunStart, 'layout' | 'rho'>,
  machine: Machine,
): OutParams {
  const list = (span: Span): Value[] => toValues(slice(frame, span));
  const outline = list(layout.outline);
  // Spreading the scalars into a new object would take longer than all the rest.
  return Object.assign(
    mapValues(OUT_SCALARS, ([scalar]) => orNull(frame[scalar])),
    {
      loops: list(layout.loops),
      probes: list(layout.probes),
      coil_currents: Array.from(slice(frame, layout.coilCurrents), (current, i) =>
        orNull(current * machine.coils[i].signal_turns),
      ),
      coil_voltages: list(layout.coilVoltages),
      passive_currents: list(layout.passiveCurrents),
      bdry: Array.from({ length: outline.length / 2 }, (_, i) => [outline[2 * i], outline[2 * i + 1]]),
      rho: toValues(rho),
      q: list(layout.profiles[Profile.q]),
      edens: list(layout.profiles[Profile.electronDensity]),
      etemp: list(layout.profiles[Profile.electronTemperature]),
      itemp: list(layout.profiles[Profile.ionTemperature]),
    },
  );
}
