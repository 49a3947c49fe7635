// A mapping while it is being edited.
import { isEqual, sortBy, uniqBy } from 'es-toolkit';
import type { AxisName, MappingEntry } from '../../../graphs/mapping';
import { coordinateVariables, specialSourcesFor } from '../../../graphs/mappingRules';
import {
  plotVariables,
  type GraphTemplate,
  type GraphVariable,
  type VariableName,
} from '../../../graphs/template';
import { spelledAs } from '../../../graphs/unitChoices';
import {
  hasDimension,
  INDEX_SOURCE,
  SINGLE_SOURCE,
  type Source,
  type SourceDetails,
} from '../../../model/files/source';
import { isFlux, isHeight, isRadius, isTime, type Hint } from './coordinateHints';
import { isDataset, NATURAL_ORDER } from './sourceText';

export type Draft = readonly MappingEntry[];

/** Coordinates that a file may store anew for each time or trace. */
const VARYING_COORDINATE = /rho|psi_?n|dim\d|dim_0|time/i;

export const entryOf = (draft: Draft, name: VariableName | undefined): MappingEntry | undefined =>
  draft.find(({ variable }) => variable === name);

export function isSameMapping(...both: [Draft, Draft]): boolean {
  const [one, other] = both.map((draft) =>
    sortBy(draft, ['variable']).map(({ variable, source, source_unit, axes }) => [
      variable,
      source,
      source_unit,
      axes,
    ]),
  );
  return isEqual(one, other);
}

/** The variables whose axes the coordinates belong to. */
export function plottedVariables({ kind, type }: GraphTemplate): VariableName[] {
  return kind === 'point' || type.name === 'PB' ? ['y', 'y1', 'y2'] : ['y'];
}

/** The file's own unit if it fits, else the only one that the variable allows. A special source fixes its own. */
export function withSource(
  draft: Draft,
  { variable, units }: GraphVariable,
  source: Pick<Source, 'path' | 'unit' | 'is_special'> | null,
): Draft {
  const others = draft.filter((entry) => entry.variable !== variable);
  if (!source) return others;
  const unit = source.is_special
    ? source.unit
    : (spelledAs(source.unit, units) ?? (units.length === 1 ? units[0] : null));
  // An order of axes was given for the sources as they were.
  return [
    ...others.map((entry) => ({ ...entry, axes: undefined })),
    { variable, source: source.path, source_unit: unit },
  ];
}

export const withUnit = (draft: Draft, name: VariableName, unit: string | null): Draft =>
  draft.map((entry) => (entry.variable === name ? { ...entry, source_unit: unit } : entry));

export const withAxes = (draft: Draft, template: GraphTemplate, axes: AxisName[] | undefined): Draft =>
  draft.map((entry) => (plottedVariables(template).includes(entry.variable) ? { ...entry, axes } : entry));

export const bringsCoordinates = (template: GraphTemplate, name: VariableName): boolean =>
  plottedVariables(template).includes(name) && coordinateVariables(template).length > 0;

/**
 * Without what goes with a plotted dataset: its times, its other coordinates and its companions, such as the axis flux.
 * Another dataset's would often fit in length, and give wrong numbers. What the user has just `chosen` stays.
 */
export function withoutBelongings(
  draft: Draft,
  template: GraphTemplate,
  chosen: readonly VariableName[],
): Draft {
  const kept = [...plottedVariables(template), ...chosen];
  return draft.filter(({ variable, source }) => kept.includes(variable) || source === SINGLE_SOURCE);
}

/** The coordinate that the file gives a plotted source for a variable, if that is beyond doubt. */
export function ownCoordinate({ axes }: SourceDetails, { parameter, units }: GraphVariable): Hint {
  const seems = (hint: Hint): boolean => {
    if (units.includes('s')) return isTime(hint);
    return parameter === 'R'
      ? isRadius(hint)
      : parameter === 'Z'
        ? isHeight(hint)
        : !isTime(hint) && !isFlux(hint);
  };
  const fits = (unit: string | null): boolean => unit === null || spelledAs(unit, units) !== undefined;
  const found = axes.filter((hint) => hint !== null && seems(hint) && fits(hint.unit));
  return found.length === 1 ? found[0] : null;
}

export const withHint = (draft: Draft, variable: GraphVariable, { source, unit }: NonNullable<Hint>): Draft =>
  withSource(draft, variable, { path: source, unit, is_special: false });

/** Fills the empty coordinates with the plotted source's own. A dataset that `before` had too keeps its unit. */
export function withCoordinates(
  draft: Draft,
  template: GraphTemplate,
  details: SourceDetails,
  before: Draft,
): Draft {
  return coordinateVariables(template).reduce((filled, variable) => {
    const [hint, last] = [ownCoordinate(details, variable), entryOf(before, variable.variable)];
    if (!hint || entryOf(filled, variable.variable)) return filled;
    // `@sampling` stands for other numbers in each dataset.
    const isShared = last?.source === hint.source && isDataset({ path: hint.source });
    return isShared ? [...filled, last] : withHint(filled, variable, hint);
  }, draft);
}

/** The datasets of the variable's dimension in natural order, then its special sources. */
export function sourcesFor(
  template: GraphTemplate,
  variable: GraphVariable,
  sources: readonly Source[],
  draft: Draft,
): Source[] {
  const frame = plotVariables(template).frame?.variable;
  const isCoordinate = coordinateVariables(template).some((each) => each.variable === variable.variable);
  const isSingle = entryOf(draft, frame)?.source === SINGLE_SOURCE;
  const dimension = variable.dimension - Number(isSingle && !isCoordinate);
  const plotted = sources.find(({ path }) => path === entryOf(draft, 'y')?.source);
  const mayVary =
    isCoordinate && variable.variable !== frame && plotted !== undefined && plotted.dimension > 1;
  const fits = (source: Source): boolean =>
    hasDimension(source, dimension) ||
    (mayVary &&
      source.dimension === 2 &&
      source.shape[0] === plotted.shape[0] &&
      VARYING_COORDINATE.test(source.name));
  const special = specialSourcesFor(template, variable);
  return [
    ...sources
      .filter((source) => isDataset(source) && fits(source))
      .sort((one, other) => NATURAL_ORDER.compare(one.path, other.path)),
    ...sources.filter(({ path }) => special.includes(path)),
  ];
}

function orderings<Item>(items: Item[], count: number): Item[][] {
  if (count === 0) return [[]];
  return items.flatMap((item, i) =>
    orderings(items.toSpliced(i, 1), count - 1).map((rest) => [item, ...rest]),
  );
}

export interface AxisOrders {
  shape: number[];
  chosen: AxisName[] | undefined;
  orders: { axes: AxisName[]; name: string }[];
}

/** The orders to choose from, where the lengths of the plotted source's axes cannot tell which is which. */
export function axisOrders(
  template: GraphTemplate,
  sources: readonly Source[],
  draft: Draft,
): AxisOrders | undefined {
  const entry = draft.find(({ variable }) => plottedVariables(template).includes(variable));
  const shape =
    sources.find(({ path }) => path === entry?.source)?.shape.filter((length) => length > 1) ?? [];
  const named = coordinateVariables(template).filter(
    ({ variable }) => entryOf(draft, variable)?.source !== SINGLE_SOURCE,
  );
  const hasIndex = named.some(({ variable }) => entryOf(draft, variable)?.source === INDEX_SOURCE);
  const isOpen = new Set(shape).size < shape.length || hasIndex || entry?.axes !== undefined;
  if (!entry || shape.length < 2 || shape.length > 3 || named.length === 0 || !isOpen) return undefined;
  const other = { variable: 'other', parameter: template.kind === 'traces' ? 'Trace' : 'Point' };
  const items = [...named, ...shape.slice(named.length).map(() => other)];
  const orders = orderings(items, shape.length).map((order) => ({
    axes: order.map(({ variable }) => variable as AxisName),
    name: order.map(({ parameter }) => parameter).join(', '),
  }));
  return { shape, chosen: entry.axes, orders: uniqBy(orders, ({ name }) => name) };
}
