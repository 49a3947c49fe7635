import { INDEX_SOURCE, isSpecialSource, SINGLE_SOURCE } from '../../model/files/source';
import { GraphError } from '../data';
import type { CheckedMapping, MappingEntry, MappingInput, MappingProblem } from '../mapping';
import { specialSourcesFor, variableProblems } from '../mappingRules';
import type { GraphTemplate, GraphVariable } from '../template';
import { spelledAs } from '../unitChoices';
import { planTemplate } from './planTemplate';
import type { Reader } from './quantity';
import { gridAxis } from './readFrame';
import { openSource } from './sourceArray';

export type MappingCheck = CheckedMapping | { problems: MappingProblem[] };

function unitOf({ parameter, units }: GraphVariable, given: string | null, stated: string | null): string {
  const unit = given ?? stated ?? (units.length === 1 ? units[0] : null);
  const known = spelledAs(unit, units);
  if (known) return known;
  const choice = units.join(', ');
  if (unit === null)
    throw new GraphError(`${parameter} needs a unit, since the file states none: ${choice}.`);
  const whose = given === null ? `The source is in ${unit}, which` : `"${unit}"`;
  throw new GraphError(`${whose} is not a unit of ${parameter}. Give one like ${choice}.`);
}

/** Holds a mapping against its template and its file, and fills in the units that the file states. */
export function checkMapping(reader: Reader, template: GraphTemplate, input: MappingInput): MappingCheck {
  const problems = variableProblems(template, input);
  const checked: CheckedMapping = { mapping: [], statedUnits: {} };
  const attempt = (variable: MappingProblem['variable'], check: () => void): void => {
    try {
      check();
    } catch (error) {
      if (!(error instanceof GraphError)) throw error;
      problems.push({ variable, detail: error.message });
    }
  };

  for (const variable of template.variables) {
    const { source, source_unit, axes } = input.find((item) => item.variable === variable.variable) ?? {};
    if (!source) continue;
    attempt(variable.variable, () => {
      if (isSpecialSource(source) && !specialSourcesFor(template, variable).includes(source)) {
        throw new GraphError(`${variable.parameter} cannot come from ${source}.`);
      }
      const stated = isSpecialSource(source) ? null : openSource(reader.file, source).unit;
      const hasNoUnit = source === INDEX_SOURCE || source === SINGLE_SOURCE;
      const unit = hasNoUnit ? null : unitOf(variable, source_unit?.trim() || null, stated);
      const entry: MappingEntry = {
        variable: variable.variable,
        source,
        source_unit: unit,
        ...(axes && { axes }),
      };
      checked.mapping.push(entry);
      checked.statedUnits[variable.variable] = stated;
    });
  }
  if (problems.length === 0 && checked.mapping.length > 0) {
    attempt(null, () => {
      const plan = planTemplate(reader, template, checked.mapping);
      if (plan.kind === 'map') for (const axis of [plan.x, plan.y]) gridAxis(axis, 0);
    });
  }
  return problems.length > 0 ? { problems } : checked;
}

/**
 * Another file's mapping for this one, if it fits. A unit is carried over only where both files state the same one or
 * none. Otherwise this file's own counts.
 */
export function adaptMapping(
  reader: Reader,
  template: GraphTemplate,
  other: CheckedMapping,
): MappingEntry[] | undefined {
  const withoutAxes = other.mapping.map((entry) => ({ ...entry, axes: undefined }));
  for (const mapping of [other.mapping, withoutAxes]) {
    const first = checkMapping(reader, template, mapping);
    if ('problems' in first) continue;
    const input = mapping.map((entry) =>
      first.statedUnits[entry.variable] === other.statedUnits[entry.variable]
        ? entry
        : { ...entry, source_unit: null },
    );
    const second = checkMapping(reader, template, input);
    return 'problems' in second ? undefined : second.mapping;
  }
  return undefined;
}
