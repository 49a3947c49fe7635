// The plots of a run. Each quantity is read from a frame in the unit that its card shows.
import type { Machine } from '../../../model/machine';
import { Profile, Scalar } from '../../../model/simulation/codes';
import type { FrameLayout, Span } from '../../../model/simulation/frame';

export interface Channel {
  /** Unique in a run. */
  key: string;
  name: string;
  read(frame: Float64Array, layout: FrameLayout): number;
}

export interface TraceCardSpec {
  title: string;
  unit?: string;
  channels: Channel[];
  /** Too many channels for a legend: the user picks one to stand out. */
  pickOne?: 'coil' | 'passive' | 'loop' | 'probe';
  /** The feedback whose target it also shows. */
  target?: 'r' | 'z';
  /** Of its axis, in its unit. */
  leastSpan?: number;
}

export interface ProfileCardSpec {
  title: string;
  unit?: string;
  scale: number;
  profiles: { name: string; profile: Profile }[];
}

export const TRACE_GROUPS = ['Overview', 'Shape', 'Energy', 'Circuits', 'Sensors'] as const;
export type TraceGroup = (typeof TRACE_GROUPS)[number];

function scalar(code: Scalar, scale = 1, name = ''): Channel {
  return { key: Scalar[code], name, read: (frame) => frame[code] * scale };
}

function onAxis(profile: Profile, scale: number, name: string): Channel {
  return {
    key: Profile[profile],
    name,
    read: (frame, layout) => frame[layout.profiles[profile].offset] * scale,
  };
}

type ListKey = { [Key in keyof FrameLayout]: FrameLayout[Key] extends Span ? Key : never }[keyof FrameLayout];

function each(list: ListKey, parts: readonly { name: string }[], scale: number): Channel[] {
  return parts.map(({ name }, i) => ({
    key: `${list}/${i}`,
    name,
    read: (frame, layout) => frame[layout[list].offset + i] * scale,
  }));
}

export function traceCards(machine: Machine): Record<TraceGroup, TraceCardSpec[]> {
  // Table-top machines would read 0.004 MA.
  const isLarge = Math.abs(machine.nominal.ip) >= 5e5;
  const [prefix, scale] = isLarge ? ['M', 1e-6] : ['k', 1e-3];
  const [energyUnit, energyScale] = isLarge ? ['MJ', 1e-6] : ['J', 1];
  const cards: Record<TraceGroup, TraceCardSpec[]> = {
    Overview: [
      { title: 'Plasma current', unit: `${prefix}A`, channels: [scalar(Scalar.ip, scale)] },
      {
        title: 'T on axis',
        unit: 'keV',
        channels: [
          onAxis(Profile.electronTemperature, 1e-3, 'Te'),
          onAxis(Profile.ionTemperature, 1e-3, 'Ti'),
        ],
      },
      { title: 'Axis R', unit: 'cm', channels: [scalar(Scalar.axisR, 100)], target: 'r', leastSpan: 0.1 },
      { title: 'Axis Z', unit: 'cm', channels: [scalar(Scalar.axisZ, 100)], target: 'z', leastSpan: 0.1 },
    ],
    Shape: [
      { title: 'Elongation', channels: [scalar(Scalar.elongation)] },
      {
        title: 'Triangularity',
        channels: [
          scalar(Scalar.upperTriangularity, 1, 'top'),
          scalar(Scalar.lowerTriangularity, 1, 'bottom'),
        ],
      },
      { title: 'Safety factor', channels: [scalar(Scalar.q0, 1, 'q0'), scalar(Scalar.q95, 1, 'q95')] },
      {
        title: 'Beta and inductance',
        channels: [scalar(Scalar.poloidalBeta, 1, 'βp'), scalar(Scalar.internalInductance, 1, 'li')],
      },
    ],
    Energy: [
      { title: 'Stored energy', unit: energyUnit, channels: [scalar(Scalar.storedEnergy, energyScale)] },
      { title: 'Average density', unit: '10¹⁹ m⁻³', channels: [scalar(Scalar.averageDensity, 1e-19)] },
      {
        title: 'Power in',
        unit: `${prefix}W`,
        channels: [scalar(Scalar.heatingPower, scale, 'heating'), scalar(Scalar.ohmicPower, scale, 'ohmic')],
      },
      {
        title: 'Power out',
        unit: `${prefix}W`,
        channels: [scalar(Scalar.edgePower, scale, 'edge'), scalar(Scalar.radiatedPower, scale, 'radiated')],
      },
    ],
    Circuits: [
      {
        title: 'Coil current',
        unit: 'kA',
        channels: each('coilCurrents', machine.coils, 1e-3),
        pickOne: 'coil',
      },
      { title: 'Coil voltage', unit: 'V', channels: each('coilVoltages', machine.coils, 1), pickOne: 'coil' },
      {
        title: 'Vessel current',
        unit: 'kA',
        channels: each('passiveCurrents', machine.passives, 1e-3),
        pickOne: 'passive',
      },
      { title: 'Resistive loop voltage', unit: 'V', channels: [scalar(Scalar.loopVoltage)] },
    ],
    Sensors: [
      { title: 'Flux loop', unit: 'Wb', channels: each('loops', machine.flux_loops, 1), pickOne: 'loop' },
      { title: 'Probe', unit: 'mT', channels: each('probes', machine.probes, 1e3), pickOne: 'probe' },
    ],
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
      { name: 'Te', profile: Profile.electronTemperature },
      { name: 'Ti', profile: Profile.ionTemperature },
    ],
  },
  {
    title: 'Electron density',
    unit: '10¹⁹ m⁻³',
    scale: 1e-19,
    profiles: [{ name: '', profile: Profile.electronDensity }],
  },
  {
    title: 'Current density',
    unit: 'MA/m²',
    scale: 1e-6,
    profiles: [{ name: '', profile: Profile.currentDensity }],
  },
  { title: 'Safety factor q', scale: 1, profiles: [{ name: '', profile: Profile.q }] },
];
