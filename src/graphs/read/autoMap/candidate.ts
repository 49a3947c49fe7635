import type { MappingInput } from '../../mapping';
import type { GraphTemplate, VariableName } from '../../template';

/** Mappings to try for a template, the best first. Their units are left to the file. */
export type Candidates = (template: GraphTemplate) => Iterable<MappingInput>;

export function candidate(sources: Partial<Record<VariableName, string | null>>): MappingInput {
  return Object.entries(sources).map(([variable, source]) => ({
    variable: variable as VariableName,
    source,
  }));
}
