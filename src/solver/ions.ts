import { z } from 'zod';

export const FUELS = ['H', 'D', 'DT'] as const;
export const ELEMENTS = ['He', 'Be', 'C', 'N', 'O', 'Ne', 'Ar', 'W'] as const;
export type Element = (typeof ELEMENTS)[number];

/** In any unit, since only their ratios count. */
export const Impurities = z
  .partialRecord(z.enum(ELEMENTS), z.number().min(0), `It must give shares of any of ${ELEMENTS.join(', ')}.`)
  .refine((shares) => Object.values(shares).some((share) => share > 0), {
    params: { must: 'give at least one element a share above 0' },
  });
