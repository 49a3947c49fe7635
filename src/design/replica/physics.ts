// What simulation needs beyond the geometry. It lives under `physics`, on a drawing and on its shapes, and is read
// leniently: a member that makes no sense counts as unset, and unknown members are kept.
import { isPlainObject } from 'es-toolkit';
import { z } from 'zod';
import { Machine } from '../../model/machine';
import type { Drawing, Shape } from '../../model/replica/drawing';
import { Supply } from '../../model/supply';

const VERSION = 1;

const lenient = <Schema extends z.ZodType>(schema: Schema): z.ZodCatch<z.ZodOptional<Schema>> =>
  schema.optional().catch(undefined);

const ShapeSettings = z.object({
  /** Coils that name the same circuit are in series. One that names none is a circuit of its own. */
  circuit: lenient(z.string().min(1)),
  /** Circuits take their signals in rising order of this, and those without it come last. */
  signal: lenient(z.number()),
  /** A current signal is the amperes in one turn times this. */
  signalTurns: lenient(z.number()),
  /** [A per turn] */
  current: lenient(z.number()),
  /** Whether a fit leaves the current as it is. */
  held: lenient(z.boolean()),
  /** Of its circuit. The coil's Max current and Max voltage decide the limits; here they keep a twin's one-sided ones. */
  supply: lenient(Supply),
  /** Of a vessel's wall [mm]. */
  thickness: lenient(z.number()),
  /** Of a passive that states no resistance [Ω·m]. */
  resistivity: lenient(z.number()),
  /** The `fingerprint` of its points, as its twin has them or as they were since moved as a whole. */
  inherited: lenient(z.string()),
  /** Where those moves took the points (0, 0), (1000, 0) and (0, 1000). */
  moved: lenient(z.array(z.object({ x: z.number(), y: z.number() })).length(3)),
});
export type ShapeSettings = z.infer<typeof ShapeSettings>;

const DrawingSettings = z.object({
  /** The name under which it was last stored. */
  name: lenient(z.string()),
  /** The twin that it started from. */
  origin: lenient(Machine.pick({ key: true, name: true, fidelity: true, notes: true, sources: true })),
  /** That twin's grid [m], which is kept while it suits the limiter. */
  domain: lenient(Machine.shape.domain),
  /** [A] */
  plasmaCurrent: lenient(z.number()),
  /** At the plasma's major radius [T]. */
  toroidalField: lenient(z.number()),
  /** The `fingerprint` of all that a run depends on, when the twin was opened. */
  inherited: lenient(z.string()),
});
export type DrawingSettings = z.infer<typeof DrawingSettings>;

/** Remembers each value, since a drag reads every coil at every move. */
function reader<Settings extends object>(
  schema: z.ZodType<Settings>,
): (of: { physics?: unknown }) => Settings {
  const known = new WeakMap<object, Settings>();
  const unset = schema.parse({});
  return ({ physics }) => {
    if (!isPlainObject(physics)) return unset;
    if (!known.has(physics)) known.set(physics, schema.parse(physics));
    return known.get(physics)!;
  };
}

export const shapeSettings: (shape: Shape) => ShapeSettings = reader(ShapeSettings);
export const drawingSettings: (drawing: Pick<Drawing, 'physics'>) => DrawingSettings =
  reader(DrawingSettings);

/** A member that is undefined is removed. */
export function withSettings(shape: Shape, change: ShapeSettings): Shape;
export function withSettings(drawing: Drawing, change: DrawingSettings): Drawing;
export function withSettings(owner: Shape | Drawing, change: object): Shape | Drawing {
  const members = Object.entries({
    version: VERSION,
    ...(isPlainObject(owner.physics) && owner.physics),
    ...change,
  });
  return { ...owner, physics: Object.fromEntries(members.filter(([, value]) => value !== undefined)) };
}
