// The kinds of source. Each has its physics in wasm/plasma/transport/sources, in the file of its name.
import { z } from 'zod';
import { alwaysGiven, oneOf, varying } from './specValues';

/** A density ∝ max(0, 1 − ((ρ − position)/halfWidth)²)^degree. */
const RADIAL_SHAPE = {
  position: alwaysGiven(z.number()),
  halfWidth: alwaysGiven(z.number().positive()),
  degree: alwaysGiven(z.number().min(0).max(100)),
};

/** A member's `needs` names the flag of the plasma without which it would have no effect. */
export const Source = oneOf(
  z
    .strictObject({
      kind: z.literal('heating'),
      species: z.enum(['electrons', 'ions']),
      /** [W] */
      power: varying(z.number().min(0).max(1e10)),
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
  z.strictObject({
    kind: z.literal('currentDrive'),
    /** Along the plasma current if positive [A]. */
    current: varying(z.number().min(-1e9).max(1e9)),
    ...RADIAL_SHAPE,
  }),
);
export type Source = z.infer<typeof Source>;

export function flagNeededBy({ kind }: Source): 'evolveTemperatures' | 'evolveDensity' | undefined {
  const member = Source.options.find(({ shape }) => shape.kind.value === kind);
  return member?.meta()?.needs as ReturnType<typeof flagNeededBy>;
}
