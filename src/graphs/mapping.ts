import { z } from 'zod';
import { SourceText, UnitText } from '../model/files/source';
import type { FileSurveys } from '../model/files/surveys';
import { GRAPH_LIMITS } from './limits';
import { VariableName } from './template';

/** Of a stored mapping. */
export const MAPPING_VERSION = 1;
/** Rises when a release recognises more or corrects a mapping, so that files which are already stored are looked at again. */
export const AUTO_MAP_VERSION = 2;

/** What an axis of an array runs along: a variable, or `other` for its traces, points or (R, Z) pairs. */
export const AxisName = z.enum(['x', 'extra_dimension', 'extra_dimension1', 'extra_dimension2', 'other'], {
  error: 'An axis must be x, extra_dimension, extra_dimension1, extra_dimension2 or other',
});
export type AxisName = z.infer<typeof AxisName>;

const Axes = z
  .array(AxisName, { error: 'Axes must be a list' })
  .max(GRAPH_LIMITS.axes)
  .describe('What each axis longer than 1 runs along. Needed only where their lengths leave it open');

export const MappingEntry = z.object({
  variable: VariableName,
  source: z.string(),
  source_unit: z.string().nullable(),
  axes: Axes.optional(),
});
export type MappingEntry = z.infer<typeof MappingEntry>;

/** A mapping as it is sent. An item without a source leaves its variable unmapped. */
export const MappingInput = z
  .array(
    z.object(
      {
        variable: VariableName,
        source: SourceText.nullish(),
        source_unit: UnitText.nullish().describe("Without it, the file's own unit"),
        axes: Axes.optional(),
      },
      { error: 'Each item must be an object with variable, source and source_unit' },
    ),
    { error: 'The request body must be a JSON list of {variable, source, source_unit}' },
  )
  .max(VariableName.options.length, 'A mapping has at most one item for each variable');
export type MappingInput = z.infer<typeof MappingInput>;

/** By the graph's id. */
export const FileMappings = z.record(z.string(), z.array(MappingEntry));
export type FileMappings = z.infer<typeof FileMappings>;

export const MappingOffer = z.object({
  graph: z.string(),
  mapping: z.array(MappingEntry),
  from: z
    .object({ id: z.string(), original_name: z.string() })
    .nullable()
    .describe('The file for which it was made, or null if it is guessed from names and units'),
});
export type MappingOffer = z.infer<typeof MappingOffer>;

export interface MappingProblem {
  /** The variable at fault, if one is. */
  variable: VariableName | null;
  detail: string;
}

/** A mapping that fits its file, as it is stored. */
export interface CheckedMapping {
  mapping: MappingEntry[];
  /** The unit that the file gives each source, which the mapping may overrule. */
  statedUnits: Partial<Record<VariableName, string | null>>;
}

/** What is found in a file without being told, by the graph's id. */
export interface AutoMap {
  /** From a layout that is known. */
  certain: Record<string, CheckedMapping>;
  /** From names and units. These are only offered. */
  guessed: Record<string, CheckedMapping>;
  /** Of the long series that the search went through. */
  surveys?: FileSurveys;
  /** False if time ran out. */
  complete: boolean;
}
