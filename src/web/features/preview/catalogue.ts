// The plots of a run. Each quantity is read from a frame in the unit that its card shows.
import type { Machine } from '../../../model/machine';
import { STANDARD_GAPS } from '../../../solver/control';
import type { FrameLayout } from '../../../solver/frame';
import {
  PART_LISTS,
  POWER_BALANCE,
  PROFILES,
  rowsOf,
  SCALARS,
  type Quantity,
  type Slot,
} from '../../../solver/quantities';

export interface Channel {
  /** Unique in a run. */
  key: string;
  name: string;
  read(frame: Float64Array, layout: FrameLayout): number;
}

export type ScalarSlot = keyof typeof SCALARS;
export type ProfileSlot = keyof typeof PROFILES;

export interface TraceCardSpec {
  title: string;
  unit?: string;
  channels: Channel[];
  /** Too many channels for a legend: the user picks one to stand out. */
  pickOne?: 'coil' | 'passive' | 'loop' | 'probe' | 'gap';
  /** The feedback whose target it also shows. */
  target?: 'r' | 'z';
  /** It takes a whole row, for its long legend. */
  isWide?: boolean;
  /** Of its axis, in its unit. */
  leastSpan?: number;
  /** A card that shows whichever scalar the user chooses, and this one at first. */
  chooses?: ScalarSlot;
}

export interface ProfileCardSpec {
  title: string;
  unit?: string;
  scale: number;
  profiles: { name: string; profile: ProfileSlot }[];
  /** Whether the user may choose another profile for it. */
  chooses?: boolean;
}

export const TRACE_GROUPS = ['Overview', 'Shape', 'Energy', 'H-mode', 'Circuits', 'Sensors', 'More'] as const;
export type TraceGroup = (typeof TRACE_GROUPS)[number];

/** Of a profile, this is its value on the axis. */
function channel(slot: Slot, scale = 1, name = ''): Channel {
  return { key: `${slot}×${scale}`, name, read: (frame, layout) => frame[layout[slot].offset] * scale };
}

function each(slot: keyof typeof PART_LISTS, machine: Machine, scale: number): Channel[] {
  const { parts } = PART_LISTS[slot];
  const names = parts ? machine[parts].map(({ name }) => name) : Object.keys(STANDARD_GAPS);
  return names.map((name, i) => ({
    key: `${slot}/${i}`,
    name,
    read: (frame, layout) => frame[layout[slot].offset + i] * scale,
  }));
}

/** For the units that are not shown as the table spells them. */
const SHOWN_UNITS: Record<string, [unit: string | undefined, scale: number]> = {
  '1': [undefined, 1],
  Ohm: ['µΩ', 1e6],
  'm^3': ['m³', 1],
  'm^-3': ['10¹⁹ m⁻³', 1e-19],
  'A/m^2': ['MA/m²', 1e-6],
  'W/m^3': ['MW/m³', 1e-6],
  'm^2/s': ['m²/s', 1],
  Pa: ['kPa', 1e-3],
  eV: ['keV', 1e-3],
  A: ['kA', 1e-3],
  W: ['kW', 1e-3],
  J: ['kJ', 1e-3],
};

function shown({ title, unit: si }: Quantity): { title: string; unit?: string; scale: number } {
  const [unit, scale] = SHOWN_UNITS[si] ?? [si, 1];
  return { title, unit, scale };
}

/** Every scalar but time. */
export const PLOTTED_SCALARS = rowsOf(SCALARS).slice(1);

export function scalarCard(slot: ScalarSlot): TraceCardSpec {
  const { scale, ...heading } = shown(SCALARS[slot]);
  return { ...heading, channels: [channel(slot, scale)] };
}

export function profileCard(profile: ProfileSlot): ProfileCardSpec {
  return { ...shown(PROFILES[profile]), profiles: [{ name: '', profile }] };
}

const FIRST_CHOICES = ['normalisedBeta', 'greenwaldFraction', 'confinementTime', 'h98'] as const;

export function traceCards(machine: Machine): Record<TraceGroup, TraceCardSpec[]> {
  // Table-top machines would read 0.004 MA.
  const isLarge = Math.abs(machine.nominal.ip) >= 5e5;
  const [prefix, scale] = isLarge ? ['M', 1e-6] : ['k', 1e-3];
  const [energyUnit, energyScale] = isLarge ? ['MJ', 1e-6] : ['J', 1];
  const cards: Record<TraceGroup, TraceCardSpec[]> = {
    Overview: [
      { title: 'Plasma current', unit: `${prefix}A`, channels: [channel('ip', scale)] },
      {
        title: 'T on axis',
        unit: 'keV',
        channels: [channel('electronTemperature', 1e-3, 'Te'), channel('ionTemperature', 1e-3, 'Ti')],
      },
      { title: 'Axis R', unit: 'cm', channels: [channel('axisR', 100)], target: 'r', leastSpan: 0.1 },
      { title: 'Axis Z', unit: 'cm', channels: [channel('axisZ', 100)], target: 'z', leastSpan: 0.1 },
    ],
    Shape: [
      { title: 'Gap', unit: 'cm', channels: each('gaps', machine, 100), pickOne: 'gap' },
      {
        title: 'Shaping',
        channels: [
          channel('elongation', 1, 'κ'),
          channel('upperTriangularity', 1, 'δu'),
          channel('lowerTriangularity', 1, 'δl'),
        ],
      },
      { title: 'Safety factor', channels: [channel('q0', 1, 'q0'), channel('q95', 1, 'q95')] },
      {
        title: 'Beta and inductance',
        channels: [channel('poloidalBeta', 1, 'βp'), channel('internalInductance', 1, 'li')],
      },
    ],
    Energy: [
      { title: 'Stored energy', unit: energyUnit, channels: [channel('storedEnergy', energyScale)] },
      { title: 'Average density', unit: '10¹⁹ m⁻³', channels: [channel('averageDensity', 1e-19)] },
      {
        title: 'Power balance',
        unit: `${prefix}W`,
        channels: rowsOf(POWER_BALANCE).map(([slot, name]) => channel(slot, scale, name)),
        isWide: true,
      },
    ],
    'H-mode': [
      {
        title: 'L–H threshold',
        unit: `${prefix}W`,
        channels: [channel('edgePower', scale, 'edge'), channel('thresholdPower', scale, 'needed')],
      },
      { title: 'Mode, 1 for H', channels: [channel('hMode', 1, 'mode'), channel('h98', 1, 'H98')] },
      scalarCard('pedestalPressure'),
      { title: 'Fusion', channels: [channel('fusionPower', 1e-6, 'MW'), channel('fusionGain', 1, 'Q')] },
    ],
    Circuits: [
      {
        title: 'Coil current',
        unit: 'kA',
        channels: each('coilCurrents', machine, 1e-3),
        pickOne: 'coil',
      },
      { title: 'Coil voltage', unit: 'V', channels: each('coilVoltages', machine, 1), pickOne: 'coil' },
      {
        title: 'Vessel current',
        unit: 'kA',
        channels: each('passiveCurrents', machine, 1e-3),
        pickOne: 'passive',
      },
      { title: 'Saturation', channels: each('coilSaturation', machine, 1), pickOne: 'coil' },
    ],
    Sensors: [
      { title: 'Flux loop', unit: 'Wb', channels: each('loops', machine, 1), pickOne: 'loop' },
      { title: 'Probe', unit: 'mT', channels: each('probes', machine, 1e3), pickOne: 'probe' },
    ],
    More: FIRST_CHOICES.map((slot) => ({ ...scalarCard(slot), chooses: slot })),
  };
  for (const group of TRACE_GROUPS) cards[group] = cards[group].filter(({ channels }) => channels.length > 0);
  return cards;
}

export const PROFILE_CARDS: readonly ProfileCardSpec[] = [
  {
    title: 'Temperature',
    unit: 'keV',
    scale: 1e-3,
    profiles: [
      { name: 'Te', profile: 'electronTemperature' },
      { name: 'Ti', profile: 'ionTemperature' },
    ],
  },
  profileCard('electronDensity'),
  { ...profileCard('currentDensity'), title: 'Current density' },
  { ...profileCard('q'), title: 'Safety factor q', chooses: true },
];
