// Which signals an output file holds, and where in a step's numbers each is found.
import type { RunRequest } from '../../formats/nsfsim/runRequest';
import { evenlySpaced } from '../../model/geometry/polylines';
import { signalUnit, type Machine } from '../../model/machine';
import { FLUX_TABLE_POINTS } from '../../solver/bridge/codes';
import { FLUX_TABLES } from '../../solver/equilibrium';
import { partChannels, type PartChannel } from '../../solver/frame';
import {
  OUTLINES,
  PART_LISTS,
  POWER_BALANCE,
  PROFILES,
  rowsOf,
  SCALARS,
  signalName,
  type Quantity,
  type Slot,
} from '../../solver/quantities';
import type { RunStart } from '../../solver/record';
import { fileUnit, FLUX, INPUT_GROUP, OUTPUT_GROUP, si, TABLE_SIGNALS, type Unit } from './format';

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
  /** Where its values begin in a row. */
  offset: number;
  axes: Axis[];
  /** The coil, wall segment, loop or probe of a numbered signal. */
  name?: string;
}

/** The stems and digits of numbered signals, where NSFsim's are not the quantity's name and 2. */
const NUMBERING: Partial<Record<Slot, [stem: string, digits: number]>> = {
  coilCurrents: ['F', 2],
  loops: ['VLOOPS', 2],
  probes: ['PROBES', 3],
};

/** The unit of each signal that has a fixed name. NSFsim's files use the same ones without stating them. */
export const SIGNAL_UNITS: ReadonlyMap<string, string> = new Map(
  Object.values({ ...SCALARS, ...PROFILES }).map((row) => [signalName(row), fileUnit(row.unit).name]),
);

function evenAxis(longName: string, units: string, from: number, to: number, points: number): Axis {
  return { longName, units, values: evenlySpaced(from, to, points) };
}

const indexAxis = (longName: string, points: number): Axis => evenAxis(longName, '1', 0, points - 1, points);

const output = (name: string): string => `${OUTPUT_GROUP}/${name}`;

const numberedPath = (stem: string, digits: number, index: number): string =>
  stem + String(index + 1).padStart(digits, '0');

/** The group of one coil's, wall segment's or sensor's signal. */
export function partPath(slot: keyof typeof PART_LISTS, index: number): string {
  const [stem, digits] = NUMBERING[slot] ?? [signalName(PART_LISTS[slot]), 2];
  return numberedPath(output(stem), digits, index);
}

function numbered(
  pathOf: (index: number) => string,
  meaning: string,
  parts: PartChannel[],
  unitOf: (index: number) => string,
): Signal[] {
  return parts.map(({ name, offset, scale }, i) => ({
    path: pathOf(i),
    longName: `${meaning} ${name}`,
    unit: { name: unitOf(i), perSi: scale },
    offset,
    axes: [],
    name,
  }));
}

/** Signals of every step. A row is a frame followed by the step's requested signals. */
export function stepSignals({ machine, input }: RunRequest, { layout, rho }: RunStart): Signal[] {
  const { coils } = machine;
  const rhoAxis = { longName: 'square root of normalised toroidal flux', units: '1', values: rho };
  const outlineAxes = [indexAxis('point', layout.outline.length / 2), indexAxis('0 for R, 1 for Z', 2)];
  const named = (rows: [Slot, Quantity][], axes: Axis[]): Signal[] =>
    rows.map(([slot, row]) => ({
      path: output(signalName(row)),
      longName: row.mayBeAbsent ? `${row.meaning}, or NaN` : row.meaning,
      unit: fileUnit(row.unit),
      offset: layout[slot].offset,
      axes,
    }));
  const requested = coils.map(({ name }, i) => ({ name, offset: layout.size + i, scale: 1 }));
  const balance = rowsOf(POWER_BALANCE).map(([slot, name]) => ({
    name,
    offset: layout[slot].offset,
    scale: 1,
  }));
  return [
    // Time is each signal's own first coordinate.
    ...named(rowsOf(SCALARS).slice(1), []),
    ...named(rowsOf(PROFILES), [rhoAxis]),
    ...named(rowsOf(OUTLINES), outlineAxes),
    ...rowsOf(PART_LISTS).flatMap(([slot, row]) => {
      const unitOf = (i: number): string => (slot === 'coilCurrents' ? signalUnit(coils[i]) : row.unit);
      return numbered(
        (i) => partPath(slot as keyof typeof PART_LISTS, i),
        row.meaning,
        partChannels(slot, machine, layout),
        unitOf,
      );
    }),
    ...numbered(
      (i) => numberedPath(output('POWER_BALANCE'), 2, i),
      'term of the power balance:',
      balance,
      () => 'W',
    ),
    ...numbered(
      (i) => numberedPath(`${INPUT_GROUP}/F`, 2, i),
      'requested signal of coil',
      requested,
      (i) => signalUnit(coils[i], input.control_mode === 1),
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
    ...FLUX_TABLES.map((key) => TABLE_SIGNALS[key]).map(([name, longName, unit], i) => ({
      path: output(name),
      longName,
      unit: si(unit),
      offset: 1 + gridSize * gridSize + i * FLUX_TABLE_POINTS,
      axes: [tableAxis],
    })),
  ];
}
