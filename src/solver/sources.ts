// The kinds of source. Each has its physics in wasm/plasma/transport/sources.
import { z } from 'zod';
import { alwaysGiven, oneOf, varying } from './specValues';

/** A density ∝ max(0, 1 − ((ρ − position)/halfWidth)²)^degree. */
const RADIAL_SHAPE = {
  position: alwaysGiven(z.number()),
  halfWidth: alwaysGiven(z.number().positive()),
  degree: alwaysGiven(z.number().min(0).max(100)),
};

/** Absorbed [W]. */
const Power = varying(z.number().min(0).max(1e10));

/** A member's `needs` names the flag of the plasma without which it would have no effect. */
export const Source = oneOf(
  z
    .strictObject({
      kind: z.literal('heating'),
      species: z.enum(['electrons', 'ions']),
      power: Power,
      ...RADIAL_SHAPE,
    })
    .meta({ needs: 'evolveTemperatures' }),
  z
    .strictObject({
      kind: z.literal('beam'),
      power: Power,
      /** Of one atom [eV]. */
      energy: z.number().min(1e3).max(1e7),
      /** Its speed along the plasma current over its whole speed. */
      pitch: z.number().min(-1).max(1),
      mass: z.literal([1, 2, 3]).default(2),
      ...RADIAL_SHAPE,
    })
    .meta({ needs: 'evolveTemperatures' }),
  z
    .strictObject({
      kind: z.literal('electronCyclotron'),
      power: Power,
      /** ζ: about 0.2 at best, 0 for heating alone, and negative against the plasma current. */
      efficiency: z.number().min(-1).max(1),
      ...RADIAL_SHAPE,
    })
    .meta({ needs: 'evolveTemperatures' }),
  z
    .strictObject({
      kind: z.literal('fuelling'),
      /** Electrons [1/s]. */
      rate: varying(z.number().min(0).max(1e26)),
      ...RADIAL_SHAPE,
    })
    .meta({ needs: 'evolveDensity' }),
  z
    .strictObject({
      kind: z.literal('gasPuff'),
      /** Electrons [1/s], with a density ∝ exp((ρ − 1)/decayLength). */
      rate: varying(z.number().min(0).max(1e26)),
      decayLength: z.number().min(0.01).max(10).default(0.1),
    })
    .meta({ needs: 'evolveDensity' }),
  z
    .strictObject({
      kind: z.literal('pellets'),
      /** [1/s], and electrons in each. */
      frequency: varying(z.number().min(0).max(1e5)),
      size: z.number().positive().max(1e24),
      ...RADIAL_SHAPE,
    })
    .meta({ needs: 'evolveDensity' }),
  z.strictObject({
    kind: z.literal('currentDrive'),
    /** Along the plasma current if positive [A]. */
    current: varying(z.number().min(-1e9).max(1e9)),
    ...RADIAL_SHAPE,
  }),
);
export type Source = z.infer<typeof Source>;

/** The field that says how strong each kind is. */
export const LEVELS = {
  heating: 'power',
  beam: 'power',
  electronCyclotron: 'power',
  fuelling: 'rate',
  gasPuff: 'rate',
  pellets: 'frequency',
  currentDrive: 'current',
} as const satisfies Record<Source['kind'], string>;

export function flagNeededBy({ kind }: Source): 'evolveTemperatures' | 'evolveDensity' | undefined {
  const member = Source.options.find(({ shape }) => shape.kind.value === kind);
  return member?.meta()?.needs as ReturnType<typeof flagNeededBy>;
}
