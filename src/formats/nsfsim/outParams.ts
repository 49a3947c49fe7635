// A step's results as NSFsim's clients read them.
import { mapValues } from 'es-toolkit/object';
import { z } from 'zod';
import { OUTLINES, QUANTITIES, SCALARS } from '../../solver/quantities';
import { RESULT_NAMES, RESULT_UNITS, type ResultName } from '../../solver/results';

/** These are large, so a client has to ask for them. */
export const EXTRA_UNITS = { psirz: 'Wb/rad' } as const;
export type ExtraField = keyof typeof EXTRA_UNITS;
export const EXTRA_FIELDS = Object.keys(EXTRA_UNITS) as ExtraField[];

type OutField = ResultName | ExtraField;
export const OUT_FIELDS: readonly OutField[] = [...RESULT_NAMES, ...EXTRA_FIELDS];

/** What a client asks of a step: `only` in place of the usual results, and `fields` beside them. */
export interface FieldChoice {
  only?: readonly OutField[];
  fields: readonly ExtraField[];
}

/** JSON has no NaN, so a missing value, such as that of a second X-point, is null. */
const Value = z.number().nullable();
const Rows = z.array(z.array(Value));

function schemaOf(unit: string, name: string): z.ZodType {
  const rowIn = (table: Record<string, { name: string; meaning: string }>): { meaning: string } | undefined =>
    Object.values(table).find((row) => row.name === name);
  const schema = rowIn(SCALARS) ? Value : rowIn(OUTLINES) ? Rows : z.array(Value);
  return schema.describe(`${rowIn(QUANTITIES)?.meaning ?? 'points of the profiles'} [${unit}]`);
}

export const OutParams = z.object({
  ...mapValues(RESULT_UNITS, schemaOf),
  psirz: Rows.optional().describe(`poloidal flux [${EXTRA_UNITS.psirz}]`),
});

/** A square flux map as rows of rising Z, each of rising R. */
export function fluxRows(psi: Float32Array): number[][] {
  const size = Math.sqrt(psi.length);
  return Array.from({ length: size }, (_, row) => Array.from(psi.subarray(row * size, (row + 1) * size)));
}
