import { z } from 'zod';
import { asRectangles, type WoundRectangle } from './geometry/rectangles';
import type { FieldCoil } from './geometry/vacuumField';
import { Supply } from './supply';

const Point = z.tuple([z.number(), z.number()]);
const Sensor = z.object({ name: z.string(), r: z.number().positive(), z: z.number() });

/** Of uniform current: a rectangle centred on (r, z), or a polygon. Turns are signed and may be fractional. */
const CoilPart = z.union([
  z.object({
    r: z.number().positive(),
    z: z.number(),
    width: z.number().positive(),
    height: z.number().positive(),
    turns: z.number(),
  }),
  z.object({ polygon: z.array(Point).min(3), turns: z.number() }),
]);
export type CoilPart = z.infer<typeof CoilPart>;

const Coil = z.object({
  name: z.string(),
  resistance: z.number().positive(),
  /** A current signal is amperes per turn times this. */
  signal_turns: z.number().positive().default(1),
  parts: z.array(CoilPart).min(1),
  supply: Supply.optional(),
});

export const Fidelity = z.enum(['published', 'approximate', 'synthetic', 'custom']);
export const Source = z.object({ what: z.string(), from: z.string(), licence: z.string() });

/** A tokamak's geometry and circuits, in SI units. See docs/machines.md. */
export const Machine = z.object({
  key: z.string(),
  name: z.string(),
  fidelity: Fidelity,
  notes: z.string(),
  sources: z.array(Source),
  domain: z.object({ r_min: z.number().positive(), r_max: z.number(), z_min: z.number(), z_max: z.number() }),
  coils: z.array(Coil).min(1),
  passives: z.array(
    z.object({ name: z.string(), polygon: z.array(Point).min(3), resistivity: z.number().positive() }),
  ),
  limiter: z.array(Point).min(3),
  flux_loops: z.array(Sensor),
  /** `angle_deg` is 0 along +R and 90 along +Z. */
  probes: z.array(Sensor.extend({ angle_deg: z.number() })),
  nominal: z.object({
    r0: z.number(),
    a: z.number(),
    kappa: z.number(),
    delta: z.number(),
    ip: z.number(),
    b_tor: z.number(),
  }),
  /** The replica that it was made from, for the builder to reopen, and a checksum of the geometry that that gave. */
  drawing: z.object({ checksum: z.string(), replica: z.record(z.string(), z.unknown()) }).optional(),
});
export type Machine = z.infer<typeof Machine>;

export function totalTurns({ parts }: Machine['coils'][number]): number {
  return parts.reduce((sum, part) => sum + Math.abs(part.turns), 0);
}

/** Of a coil's signal. A current is amperes per turn times `signal_turns`. */
export function signalUnit({ signal_turns }: Machine['coils'][number], isVoltage = false): string {
  return isVoltage ? 'V' : signal_turns === 1 ? 'A' : 'A-turns';
}

/** A coil's signal for each ampere in one turn. Under a voltage, that is the steady current V/R. */
export function signalPerAmpere(coil: Machine['coils'][number], isVoltage = false): number {
  return isVoltage ? coil.resistance : coil.signal_turns;
}

/** A rectangle's run anticlockwise from the lower inner one. */
export function cornersOf(part: CoilPart): [number, number][] {
  if ('polygon' in part) return part.polygon;
  const { r, z, width, height } = part;
  const [inner, outer, bottom, top] = [r - width / 2, r + width / 2, z - height / 2, z + height / 2];
  // prettier-ignore
  return [[inner, bottom], [outer, bottom], [outer, top], [inner, top]];
}

/** For what knows only rectangles: the builder, and its estimate of the field. */
export function rectanglesOf(part: CoilPart): WoundRectangle[] {
  return 'polygon' in part ? asRectangles(part.polygon, part.turns) : [part];
}

/** A circuit's parts when each turn carries this current. */
export function windingsOf({ parts }: Machine['coils'][number], amperes: number): FieldCoil[] {
  return parts.flatMap(rectanglesOf).map((part) => {
    const [first, second, third] = cornersOf(part);
    return { corners: [first, second, third], ampereTurns: amperes * part.turns };
  });
}

export const Preset = z.object({
  key: z.string(),
  name: z.string(),
  description: z.string(),
  /** In the wire format, steps included; `readInput` checks it like any other. */
  input: z.record(z.string(), z.unknown()),
});
export type Preset = z.infer<typeof Preset>;

export const FIDELITY_MEANINGS: Readonly<Record<Machine['fidelity'], string>> = {
  published: 'Published geometry: the coil positions come from a public table or data file.',
  approximate:
    'Approximate geometry: the main parameters are public, and the coil layout is partly estimated.',
  synthetic: "Synthetic geometry: the layout is our own design, not the real machine's.",
  custom: 'Custom geometry: a user drew or supplied it, and it was not checked against a real machine.',
};

/** Plain text: how far the twin can be trusted, what in it is estimated, and where the rest comes from. */
export function describeTwin({ fidelity, notes, sources, coils }: Machine): string {
  const credits = sources.map(({ what, from, licence }) => `- ${what}: ${from} (${licence})`);
  const estimated = coils.filter(({ supply }) => supply?.basis === 'estimated').map(({ name }) => name);
  const which =
    estimated.length === coils.length ? 'the power supplies' : `the supplies of ${estimated.join(', ')}`;
  const supplies = estimated.length > 0 ? `The limits of ${which} are our estimates.` : '';
  return [
    FIDELITY_MEANINGS[fidelity],
    notes,
    supplies,
    credits.length > 0 ? ['Sources:', ...credits].join('\n') : '',
  ]
    .filter((paragraph) => paragraph !== '')
    .join('\n\n');
}
