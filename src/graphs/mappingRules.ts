// The rules of a mapping that need no file.
import { INDEX_SOURCE, SAMPLING_SOURCE, SINGLE_SOURCE, type Source } from '../model/files/source';
import type { MappingInput, MappingProblem } from './mapping';
import { plotVariables, type GraphTemplate, type GraphVariable, type VariableName } from './template';

const special = (path: string, name: string, fixesUnit = true): Source => ({
  path,
  name,
  unit: null,
  dimension: 1,
  shape: [0],
  is_special: fixesUnit,
  preview: [],
});

export const SPECIAL_SOURCES: Source[] = [
  { ...special(INDEX_SOURCE, 'Index'), preview: [0, 1, 2] },
  special(SINGLE_SOURCE, 'No time: the file holds one frame'),
  // Files do not say what unit dt is in.
  special(SAMPLING_SOURCE, 'From the attributes t0 and dt', false),
];

/** The variables that are coordinates of the plotted array, as opposed to values. */
export function coordinateVariables(template: GraphTemplate): GraphVariable[] {
  const { x, y, frame } = plotVariables(template);
  const own = { traces: [x], profile: [x], map: [x, y], outline: [], point: [] }[template.kind];
  return frame ? [frame, ...own] : own;
}

export function specialSourcesFor(template: GraphTemplate, { variable, units }: GraphVariable): string[] {
  if (!coordinateVariables(template).some((coordinate) => coordinate.variable === variable)) return [];
  const isFrame = plotVariables(template).frame?.variable === variable;
  return [
    INDEX_SOURCE,
    ...(units.includes('s') ? [SAMPLING_SOURCE] : []),
    ...(isFrame ? [SINGLE_SOURCE] : []),
  ];
}

/** Unknown, repeated and missing variables. A mapping without any source has none: it unmaps the graph. */
export function variableProblems(template: GraphTemplate, input: MappingInput): MappingProblem[] {
  const problems: MappingProblem[] = [];
  const mapped = input.filter(({ source }) => source).map(({ variable }) => variable);
  if (mapped.length === 0) return [];
  const has = (name: VariableName): boolean => mapped.includes(name);
  const names = template.variables.map(({ variable }) => variable);

  input.forEach(({ variable, source }, i) => {
    if (source && !names.includes(variable)) {
      problems.push({
        variable,
        detail: `${template.name} has no variable ${variable}. It has ${names.join(', ')}.`,
      });
    } else if (input.findIndex((item) => item.variable === variable) < i) {
      problems.push({ variable, detail: `The variable ${variable} is given twice.` });
    }
  });
  for (const { variable, parameter, required } of template.variables) {
    if (required && !has(variable)) problems.push({ variable, detail: `${parameter} needs a source.` });
  }
  if (template.type.name === 'PB' && (has('y') ? has('y1') || has('y2') : !has('y1') || !has('y2'))) {
    problems.push({ variable: 'y', detail: 'Give either (R, Z) pairs, or both R and Z.' });
  }
  if (template.kind === 'map' && has('y1') !== has('y2')) {
    problems.push({
      variable: has('y1') ? 'y2' : 'y1',
      detail: 'Give the flux both on the axis and at the boundary, or neither.',
    });
  }
  return problems;
}
