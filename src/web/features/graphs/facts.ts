// What a card's files have in common for its graph: axes, the units shown, and the slider's points.
import { least } from 'd3-array';
import { partnersOf } from '../../../graphs/compareFrames';
import type { AxisFacts, GraphDescription, Range } from '../../../graphs/data';
import { withUnit, type GraphKind } from '../../../graphs/template';
import { finiteRange } from '../../../graphs/times';
import { conversionFactor } from '../../../model/text/units';
import { mergePoints } from './timePoints';
import type { Track } from './useSlider';

export interface ShownAxis {
  name: string;
  unit: string | null;
  /** The name with the unit. */
  label: string;
  /** Takes the data to that unit. */
  scale: number;
  /** Covers all but the broken frames of every file, in the data's unit. */
  range?: Range;
}

export interface GraphFacts {
  kind: GraphKind;
  x: ShownAxis;
  y: ShownAxis;
  /** Of a map, whose values are read in this unit. */
  value?: ShownAxis;
  equalScales: boolean;
  /** What the card's unit can be, and is. */
  units: string[];
  unit: string | null;
  /** Where x is a time. */
  secondsPerX: number | null;
  track: Track | null;
  /** The lines to choose from, where a file has several. */
  signals: string[];
  /** Those of each file. */
  signalLists: string[][];
  /** False if some file's numbers are in a unit that cannot be converted to the others'. */
  unitsAgree: boolean;
}

/** The first unit in which the range ends between 0.1 (a time: 1) and 1000, or else the nearest to that. */
function fittingUnit({ unit, units, isTime }: AxisFacts, range: Range | undefined): string | null {
  if (unit === null || !range) return unit;
  const size = Math.max(Math.abs(range[0]), Math.abs(range[1]));
  const misfit = (each: string): number => {
    const decade = Math.log10(size * (conversionFactor(unit, each) ?? NaN));
    return Math.max(0, (isTime ? 0 : -1) - decade, decade - 3);
  };
  return least([unit, ...units], misfit) ?? unit;
}

function show(all: AxisFacts[], wanted: string | null | undefined): ShownAxis {
  const [axis] = all;
  const range = finiteRange(all.flatMap((each) => each.range ?? [])) ?? undefined;
  const unit = wanted && axis.units.includes(wanted) ? wanted : fittingUnit(axis, range);
  const scale = unit && axis.unit ? (conversionFactor(axis.unit, unit) ?? 1) : 1;
  return { name: axis.label, unit, label: withUnit(axis.label, unit), scale, range };
}

function trackOf(
  key: string,
  descriptions: readonly GraphDescription[],
  timeUnit: string | null,
): Track | null {
  const frame = descriptions.find((each) => each.frame)?.frame;
  const lists = descriptions.flatMap(({ times }) => (times ? [times] : []));
  const points = mergePoints(lists);
  if (!frame || points.length === 0) return null;
  const range: Range = [points[0], points[points.length - 1]];
  const { name, unit, scale } = frame.isTime
    ? show([{ ...frame, unit: 's', range }], timeUnit)
    : show([frame], frame.unit);
  // Files that overlap in time open on the first moment that they all have.
  const spans = lists.flatMap((times) => (times.length > 1 ? [finiteRange(times) ?? range] : []));
  const latestStart = Math.max(range[0], ...spans.map(([first]) => first));
  const start = spans.every(([, last]) => last >= latestStart) ? latestStart : range[0];
  return {
    key,
    points,
    isTime: frame.isTime,
    start,
    label: name,
    unit: unit === '1' ? '' : (unit ?? ''),
    scale,
  };
}

const REQUESTED = ' (requested)';

/** Requested values go with their signal. */
const signalsOf = ({ traces }: GraphDescription): string[] =>
  traces.filter((name) => !name.endsWith(REQUESTED));

/** The indices of a file's lines that a card plots: all, or the chosen signal's partner there with its request. */
export function chosenLines(
  facts: GraphFacts,
  description: GraphDescription,
  signal: string | undefined,
): number[] {
  const all = description.traces.map((_, line) => line);
  if (signal === undefined || !facts.signals.includes(signal)) return all;
  const [among, own] = [facts.signalLists.find((names) => names.includes(signal))!, signalsOf(description)];
  const partner = own[partnersOf(among, own)[among.indexOf(signal)]];
  return all.filter((line) => [partner, partner + REQUESTED].includes(description.traces[line]));
}

/** Null without a description. `unit` is the card's, and `timeUnit` the page's; either may be left to the data's size. */
export function factsOf(
  key: string,
  descriptions: readonly GraphDescription[],
  unit: string | undefined,
  timeUnit: string | null,
): GraphFacts | null {
  const [first] = descriptions;
  if (!first) return null;
  const along = (axis: 'x' | 'y' | 'value' | 'frame'): AxisFacts[] =>
    descriptions.flatMap((each) => each[axis] ?? []);
  const { kind, equalScales } = first;
  const signalLists = descriptions.map(signalsOf);
  const value = first.value && show(along('value'), unit ?? first.value.unit);
  const y = show(along('y'), value ? first.y.unit : (unit ?? (equalScales ? first.y.unit : null)));
  const x = show(along('x'), equalScales ? y.unit : first.x.isTime ? timeUnit : first.x.unit);
  return {
    kind,
    x,
    y,
    value,
    equalScales,
    units: (first.value ?? first.y).units,
    unit: (value ?? y).unit,
    secondsPerX: (first.x.isTime && first.x.unit && conversionFactor(first.x.unit, 's')) || null,
    track: trackOf(key, descriptions, timeUnit),
    signals: [...new Set(signalLists.flatMap((names) => (names.length > 1 ? names : [])))],
    signalLists,
    unitsAgree: (['x', 'y', 'value', 'frame'] as const).every(
      (axis) => new Set(along(axis).map((each) => each.unit)).size <= 1,
    ),
  };
}
