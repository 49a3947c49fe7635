// Which signals an output file holds, and where in a step's numbers each is found.
import type { Machine } from '../../model/machine';
import { FLUX_TABLE_POINTS, Profile, Scalar } from '../../model/simulation/codes';
import type { Span } from '../../model/simulation/frame';
import type { RunRequest, RunStart } from '../../model/simulation/recording';
import {
  CURRENT_DENSITY,
  DENSITY,
  FLUX,
  FLUX_TABLES,
  INPUT_GROUP,
  OUTPUT_GROUP,
  si,
  type Unit,
} from './format';

export interface Axis {
  longName: string;
  units: string;
  values: Float64Array;
}

/** A group of `data` and its coordinates. Time is its first axis; `axes` are the others. */
export interface Signal {
  path: string;
  longName: string;
  unit: Unit;
  /** Where its values begin in a row; null for a signal that is zero throughout. */
  offset: number | null;
  axes: Axis[];
  /** The coil, wall segment, loop or probe of a numbered signal. */
  name?: string;
}

const ONE = si('1');
const METRES = si('m');

const SCALARS: readonly [string, Scalar, string, Unit][] = [
  ['IP', Scalar.ip, 'plasma current', si('A')],
  ['VLOOP', Scalar.loopVoltage, 'resistive loop voltage', si('V')],
  ['PLASMA_RESISTANCE', Scalar.plasmaResistance, 'plasma resistance', si('Ohm')],
  ['RMAXIS', Scalar.axisR, 'radius of the magnetic axis', METRES],
  ['ZMAXIS', Scalar.axisZ, 'height of the magnetic axis', METRES],
  ['RXPT1', Scalar.xPoint1R, 'radius of the X-point or limiter contact that sets the boundary', METRES],
  ['ZXPT1', Scalar.xPoint1Z, 'height of the X-point or limiter contact that sets the boundary', METRES],
  ['RXPT2', Scalar.xPoint2R, 'radius of the next X-point, or NaN', METRES],
  ['ZXPT2', Scalar.xPoint2Z, 'height of the next X-point, or NaN', METRES],
  ['IS_DIVERTED', Scalar.diverted, '1 if an X-point sets the boundary', ONE],
  ['KAPPA', Scalar.elongation, 'elongation', ONE],
  ['TRI', Scalar.triangularity, 'mean triangularity', ONE],
  ['LI', Scalar.internalInductance, 'internal inductance li(3)', ONE],
  ['BETAP', Scalar.poloidalBeta, 'poloidal beta', ONE],
  ['Q0', Scalar.q0, 'safety factor on the axis', ONE],
  ['Q95', Scalar.q95, 'safety factor at 95 % of the poloidal flux', ONE],
  ['GAMMA', Scalar.growthRate, 'vertical growth rate without feedback', si('1/s')],
  ['PMAG', Scalar.psiAxis, 'poloidal flux on the axis', FLUX],
  ['PSISEP', Scalar.psiSeparatrix, 'poloidal flux at the boundary', FLUX],
  ['PBOUND', Scalar.psiOutline, 'poloidal flux of BDRY', FLUX],
  ['PSIXPT2', Scalar.psiXPoint2, 'poloidal flux at the next X-point, or NaN', FLUX],
  ['RGEO', Scalar.geometricR, 'geometric major radius', METRES],
  ['AMINOR', Scalar.minorRadius, 'minor radius', METRES],
  ['TRI_UPPER', Scalar.upperTriangularity, 'upper triangularity', ONE],
  ['TRI_LOWER', Scalar.lowerTriangularity, 'lower triangularity', ONE],
  ['VOLUME', Scalar.volume, 'plasma volume', si('m^3')],
  ['BTOR', Scalar.toroidalField, 'vacuum toroidal field at the radius center', si('T')],
  ['EDENS_AVG', Scalar.averageDensity, 'volume-averaged electron density', DENSITY],
  ['STORED_ENERGY', Scalar.storedEnergy, 'thermal energy', si('J')],
  ['POWER_OHMIC', Scalar.ohmicPower, 'ohmic heating', si('W')],
  ['POWER_HEATING', Scalar.heatingPower, 'external heating', si('W')],
  ['POWER_RADIATED', Scalar.radiatedPower, 'radiated power', si('W')],
  ['POWER_EDGE', Scalar.edgePower, 'heat flow across the edge', si('W')],
  ['IP_BOOTSTRAP', Scalar.bootstrapCurrent, 'bootstrap current', si('A')],
  ['ARTIFICIAL_VOLTAGE', Scalar.artificialVoltage, 'loop voltage that holds an imposed current', si('V')],
  ['ARTIFICIAL_BR', Scalar.artificialRadialField, 'radial field at the axis that no coil makes', si('T')],
  ['ARTIFICIAL_BZ', Scalar.artificialVerticalField, 'vertical field at the axis that no coil makes', si('T')],
  ['ITERATIONS', Scalar.iterations, 'equilibrium iterations of the step', ONE],
];

/** The model has no current drive, so the bootstrap current is all of the non-inductive current. */
const PROFILES: readonly [string, Profile | null, string, Unit][] = [
  ['EDENS', Profile.electronDensity, 'electron density', DENSITY],
  ['ETEMP', Profile.electronTemperature, 'electron temperature', si('eV')],
  ['ITEMP', Profile.ionTemperature, 'ion temperature', si('eV')],
  ['Q', Profile.q, 'safety factor', ONE],
  ['ZEFF', Profile.effectiveCharge, 'effective charge', ONE],
  ['CD_PLASMA', Profile.currentDensity, 'total current density', CURRENT_DENSITY],
  ['CD_OH', Profile.ohmicCurrentDensity, 'ohmic current density', CURRENT_DENSITY],
  ['CD_BOOTSTRAP', Profile.bootstrapCurrentDensity, 'bootstrap current density', CURRENT_DENSITY],
  ['CD_CD', null, 'externally driven current density', CURRENT_DENSITY],
  ['CD_TOTAL', Profile.bootstrapCurrentDensity, 'non-inductive current density', CURRENT_DENSITY],
];

/** The unit of each signal that has a fixed name. NSFsim's files use the same ones without stating them. */
export const SIGNAL_UNITS: ReadonlyMap<string, string> = new Map(
  [...SCALARS, ...PROFILES].map(([name, , , unit]) => [name, unit.name]),
);

function evenAxis(longName: string, units: string, from: number, to: number, points: number): Axis {
  const values = Float64Array.from({ length: points }, (_, i) => from + ((to - from) * i) / (points - 1));
  return { longName, units, values };
}

const indexAxis = (longName: string, points: number): Axis => evenAxis(longName, '1', 0, points - 1, points);

function numbered<Part extends { name: string }>(
  stem: string,
  parts: readonly Part[],
  { offset }: Pick<Span, 'offset'>,
  meaning: string,
  unitOf: (part: Part) => Unit,
  digits = 2,
): Signal[] {
  return parts.map((part, i) => ({
    path: stem + String(i + 1).padStart(digits, '0'),
    longName: `${meaning} ${part.name}`,
    unit: unitOf(part),
    offset: offset + i,
    axes: [],
    name: part.name,
  }));
}

/** A coil's current is stored as its signal is given. */
const coilUnit = ({ signal_turns }: Machine['coils'][number]): Unit => ({
  name: signal_turns === 1 ? 'A' : 'A-turns',
  perSi: signal_turns,
});

const output = (name: string): string => `${OUTPUT_GROUP}/${name}`;

/** Signals of every step. A row is a frame followed by the step's requested signals. */
export function stepSignals({ machine, input }: RunRequest, { layout, rho }: RunStart): Signal[] {
  const rhoAxis = { longName: 'square root of normalised toroidal flux', units: '1', values: rho };
  const outlineAxes = [indexAxis('point', layout.outline.length / 2), indexAxis('0 for R, 1 for Z', 2)];
  const { coils, passives, flux_loops, probes } = machine;
  return [
    ...SCALARS.map(([name, offset, longName, unit]) => ({
      path: output(name),
      longName,
      unit,
      offset,
      axes: [],
    })),
    ...PROFILES.map(([name, profile, longName, unit]) => ({
      path: output(name),
      longName,
      unit,
      offset: profile === null ? null : layout.profiles[profile].offset,
      axes: [rhoAxis],
    })),
    {
      path: output('BDRY'),
      longName: 'flux surface 99.5 % of the way from the axis to the boundary',
      unit: METRES,
      offset: layout.outline.offset,
      axes: outlineAxes,
    },
    ...numbered(output('F'), coils, layout.coilCurrents, 'current of coil', coilUnit),
    ...numbered(output('COIL_VOLTAGES'), coils, layout.coilVoltages, 'voltage of coil', () => si('V')),
    ...numbered(output('PASSIVE_CURRENTS'), passives, layout.passiveCurrents, 'current of wall segment', () =>
      si('A'),
    ),
    ...numbered(output('VLOOPS'), flux_loops, layout.loops, 'flux through loop', () => si('Wb')),
    ...numbered(output('PROBES'), probes, layout.probes, 'field at probe', () => si('T'), 3),
    ...numbered(`${INPUT_GROUP}/F`, coils, { offset: layout.size }, 'requested signal of coil', (coil) =>
      si(input.control_mode === 1 ? 'V' : coilUnit(coil).name),
    ),
  ];
}

/** Signals of the steps that keep a flux map. A row is the time, the map, and the tables of `FLUX_TABLES`. */
export function fluxSignals({ domain }: Machine, gridSize: number): Signal[] {
  const mapAxes = [
    evenAxis('Z', 'm', domain.z_min, domain.z_max, gridSize),
    evenAxis('R', 'm', domain.r_min, domain.r_max, gridSize),
  ];
  const tableAxis = evenAxis('normalised poloidal flux', '1', 0, 1, FLUX_TABLE_POINTS);
  return [
    { path: output('PSIRZ'), longName: 'poloidal flux', unit: FLUX, offset: 1, axes: mapAxes },
    ...Object.values(FLUX_TABLES).map(([name, longName, unit], i) => ({
      path: output(name),
      longName,
      unit: si(unit),
      offset: 1 + gridSize * gridSize + i * FLUX_TABLE_POINTS,
      axes: [tableAxis],
    })),
  ];
}
