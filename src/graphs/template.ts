import { z } from 'zod';

export const VariableName = z.enum(
  ['x', 'y', 'y1', 'y2', 'extra_dimension', 'extra_dimension1', 'extra_dimension2'],
  { error: 'Variable must be x, y, y1, y2, extra_dimension, extra_dimension1 or extra_dimension2' },
);
export type VariableName = z.infer<typeof VariableName>;

export const GraphVariable = z.object({
  variable: VariableName,
  parameter: z.string().describe('What it stands for'),
  unit: z.string().describe('The unit of its data, unless another is asked for. A pure number has "1"'),
  units: z.array(z.string()),
  dimension: z.number().describe('How many axes its source has'),
  required: z.boolean(),
});
export type GraphVariable = z.infer<typeof GraphVariable>;

export const GroupTemplate = z.object({
  id: z.string(),
  name: z.string(),
  display_order: z.number(),
  hidden: z.boolean(),
});
export type GroupTemplate = z.infer<typeof GroupTemplate>;

export const GraphType = z.enum(['0D', '1D', '2D', 'PB', 'XY']);
export type GraphType = z.infer<typeof GraphType>;

/**
 * - `traces`: lines without frames, mostly against time.
 * - `profile`: lines in each frame.
 * - `map`: a grid of values in each frame.
 * - `outline`: a curve in (R, Z), fixed or in each frame. NaN parts one piece from the next.
 * - `point`: one place in (R, Z) in each frame.
 */
export const GraphKind = z.enum(['traces', 'profile', 'map', 'outline', 'point']);
export type GraphKind = z.infer<typeof GraphKind>;

const Label = z.string().nullable();

export const GraphTemplate = z.object({
  id: z.string().describe('The same as the key'),
  key: z.string(),
  name: z.string(),
  group: GroupTemplate,
  display_order: z.number(),
  type: z.object({ name: GraphType }),
  kind: GraphKind,
  x_label: z.string(),
  y_label: z.string(),
  extra_dimension_label: Label,
  extra_dimension1_label: Label,
  extra_dimension2_label: Label,
  variables: z.array(GraphVariable),
});
export type GraphTemplate = z.infer<typeof GraphTemplate>;

/** The variable that each axis of a template's picture shows: across, up, a map's colour, and the slider. */
export function plotVariables({ kind, type, variables }: GraphTemplate): {
  x: GraphVariable;
  y: GraphVariable;
  value?: GraphVariable;
  frame?: GraphVariable;
} {
  const named = (name: VariableName): GraphVariable => variables.find(({ variable }) => variable === name)!;
  const [x, y] = [named('x'), named('y')];
  if (kind === 'map')
    return { x: named('extra_dimension1'), y: named('extra_dimension2'), value: y, frame: x };
  if (kind === 'profile') return { x, y, frame: named('extra_dimension') };
  if (kind === 'point' || type.name === 'PB') return { x: named('y1'), y: named('y2'), frame: x };
  return { x, y };
}

/** "Time (s)", and the label alone for a pure number or an unknown unit. */
export function withUnit(label: string, unit: string | null): string {
  return unit && unit !== '1' ? `${label} (${unit})` : label;
}
