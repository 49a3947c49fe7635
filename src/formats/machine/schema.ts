// A machine as users write it: more may be left out than in `Machine`, and every size is bounded.
import { z } from 'zod';
import { printable } from '../../model/text/printable';
import { Fidelity, Machine, type CoilPart } from '../../model/machine';
import { LIMITS } from '../../model/platform/limits';
import { Supply } from '../../model/supply';
import { MACHINE_LIMITS } from './limits';

const { metres, leastThickness } = MACHINE_LIMITS;

const must = (requirement: string): { params: { must: string } } => ({ params: { must: requirement } });
const text = (length: number): z.ZodString =>
  z
    .string()
    .refine((value) => value.length <= length, must(`be at most ${length} characters long`))
    .refine((value) => !value.includes('\0'), must('not hold a null character'));
const Name = text(LIMITS.nameLength + 20).overwrite((value) => printable(value).trim());
const Paragraph = text(LIMITS.descriptionLength);

const Coordinate = z.number().refine((value) => Math.abs(value) <= metres, {
  ...must(`be in metres, and within ±${metres}`),
  abort: true,
});
const Radius = Coordinate.positive();
const Size = Coordinate.min(leastThickness);
const NonZero = (limit: number): z.ZodNumber =>
  z
    .number()
    .min(-limit)
    .max(limit)
    .refine((value) => value !== 0, must('not be 0'));

/** Counts first, so that a huge list is refused unread. MATLAB writes a list of one object as that object. */
function list<Item extends z.ZodType>(
  item: Item,
  least: number,
  most: number,
): z.ZodType<z.output<Item>[], unknown> {
  const isSingle = (value: unknown): boolean => item instanceof z.ZodObject && value?.constructor === Object;
  return z
    .preprocess((value) => (isSingle(value) ? [value] : value), z.array(z.unknown()))
    .refine(
      (items) => items.length >= least,
      must(`have at least ${least} ${least > 1 ? 'entries' : 'entry'}`),
    )
    .refine((items) => items.length <= most, must(`have at most ${most} entries`))
    .pipe(z.array(item));
}

const Point = z
  .array(z.unknown())
  .refine((pair) => pair.length === 2, must('be a pair [r, z]'))
  .pipe(z.tuple([Radius, Coordinate]));
const Sensor = z.object({ name: Name.default(''), r: Radius, z: Coordinate });

const Rectangle = z.object({ r: Radius, z: Coordinate, width: Size, height: Size });
/** One object, so that a fault is told of the form that was meant. */
const Part = Rectangle.partial()
  .extend({
    polygon: list(Point, 3, MACHINE_LIMITS.wallCorners).optional(),
    turns: z.number().min(-1e6).max(1e6),
  })
  .superRefine((part, context) => {
    for (const key of Rectangle.keyof().options) {
      if ((part[key] === undefined) !== (part.polygon === undefined)) continue;
      context.addIssue({
        code: 'custom',
        path: [key],
        input: part[key],
        ...must('be left out beside polygon'),
      });
    }
  });

/** A converged equilibrium, with j ∝ [β₀ R/r₀ + (1 − β₀) r₀/R]·(1 − ψn^m)^n. */
export const MachineStart = z.object({
  ip: NonZero(1e9),
  b_tor: NonZero(100),
  b_tor_radius: Radius,
  /** Amperes per turn, positive along `ip`. */
  coil_currents: z.preprocess((value) => (typeof value === 'number' ? [value] : value), z.array(z.number())),
  profile: z.object({ beta0: z.number(), m: z.number().positive(), n: z.number().min(0), r0: Radius }),
  axis: Point,
});
export type MachineStart = z.infer<typeof MachineStart>;

export const MachineDocument = z.object({
  key: Name.default(''),
  name: Name.default(''),
  fidelity: Fidelity.default('custom'),
  notes: Paragraph.default(''),
  sources: list(
    z.object({ what: Paragraph, from: Paragraph, licence: Paragraph.default('licence not given') }),
    0,
    50,
  ).default([]),
  domain: z.object({ r_min: Radius, r_max: Radius, z_min: Coordinate, z_max: Coordinate }).optional(),
  coils: list(
    z.object({
      name: Name.default(''),
      resistance: z.number().min(1e-15).max(1e6),
      signal_turns: z.number().min(1e-3).max(1e6).default(1),
      parts: list(Part, 1, MACHINE_LIMITS.coilParts) as z.ZodType<CoilPart[], unknown>,
      supply: Supply.optional(),
    }),
    1,
    MACHINE_LIMITS.circuits,
  ),
  passives: list(
    z.object({
      name: Name.default(''),
      polygon: list(Point, 3, MACHINE_LIMITS.wallCorners),
      resistivity: z.number().min(1e-15).max(1e6),
    }),
    0,
    MACHINE_LIMITS.wallSegments,
  ).default([]),
  limiter: list(Point, 3, MACHINE_LIMITS.limiterPoints),
  flux_loops: list(Sensor, 0, MACHINE_LIMITS.sensors).default([]),
  probes: list(
    Sensor.extend({ angle_deg: z.number().min(-720).max(720) }),
    0,
    MACHINE_LIMITS.sensors,
  ).default([]),
  nominal: z
    .object({
      r0: Radius,
      a: Radius,
      kappa: z.number().positive().max(10),
      delta: z.number().min(-1).max(1),
      ip: NonZero(1e9),
      b_tor: NonZero(100),
    })
    .optional(),
  start: MachineStart.optional(),
  drawing: Machine.shape.drawing,
  presets: list(
    z.object({
      key: z
        .string()
        .refine((key) => /^[a-z0-9-]{1,60}$/.test(key), must('be small letters, digits and hyphens')),
      name: Name.refine((name) => name !== '', must('not be empty')),
      description: Paragraph.default(''),
      input: z.record(z.string(), z.unknown()),
    }),
    0,
    MACHINE_LIMITS.presets,
  ).default([]),
});
export type MachineDocument = z.infer<typeof MachineDocument>;
