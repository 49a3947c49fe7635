// Turns files' frames into what the renderer draws.
import type { GraphDescription, GraphFrame, LinesFrame, MapFrame, Range } from '../../../graphs/data';
import { fluxLevels } from '../../../graphs/fluxLevels';
import type { GraphStyle } from '../../../graphs/graphSettings';
import { withUnit } from '../../../graphs/template';
import type { AxisDescription, Field, PlotDescription, Rgb, Series } from '../../../render/description';
import { chosenLines, type GraphFacts, type ShownAxis } from './facts';
import { lineId } from './hiddenLines';
import type { CardView } from './view';

export interface FileFrame<Frame = GraphFrame> {
  file: { id: string; label: string; colour: number };
  description: GraphDescription;
  frame: Frame;
}

const WHITE: Rgb = [255, 255, 255];
const MARKERS_BELOW = 100;
/** Of the markers of PB and XY graphs [px]. */
const LEAST_POINT_SIZE = 10;
/** Markers of that size would hide an outline, so it has them only once few of its points are in view. */
const OUTLINE_MARKERS_BELOW = 12;
/** With more lines than this, each is thin and has no markers. */
const FEW_LINES = 4;
/** A point that hardly moves is not magnified past this [m]. */
const LEAST_TRACK_SPAN = 0.01;

function nameOf({ legendLabelContent }: GraphStyle, file: string, signal: string): string {
  return { file, signal, fileAndSignal: `${file}: ${signal}` }[legendLabelContent];
}

export function outlineSeries({ file, frame }: FileFrame<LinesFrame>, style: GraphStyle): Series[] {
  const size = Math.max(LEAST_POINT_SIZE, style.lineMarkersSize);
  const markers = style.lineMarkers ? { size, fewerThan: OUTLINE_MARKERS_BELOW } : undefined;
  return frame.lines.map(({ x, y }) => ({ x, y, colour: file.colour, width: style.lineWidth, markers }));
}

/** Where it is now, and its whole path, faintly. Nothing for a point that never exists. */
export function pointSeries(
  { file, description, frame }: FileFrame<LinesFrame>,
  style: GraphStyle,
): Series[] {
  if (description.track?.x.some(Number.isFinite) === false) return [];
  const { colour } = file;
  const markers = { size: Math.max(LEAST_POINT_SIZE, style.lineMarkersSize) };
  return [
    ...frame.lines.map(({ x, y }) => ({ x, y, colour, line: false, markers })),
    ...(description.track ? [{ ...description.track, colour, width: style.lineWidth, opacity: 0.5 }] : []),
  ];
}

function traceSeries(
  facts: GraphFacts,
  frames: FileFrame<LinesFrame>[],
  style: GraphStyle,
  only: string | undefined,
): Series[] {
  return frames.flatMap(({ file, description, frame: { lines } }) => {
    const shown = chosenLines(facts, description, only).map((line) => ({
      ...lines[line],
      line,
      own: lines[line].requestedFor ?? line,
    }));
    const areSeveral = shown.some(({ own }) => own !== shown[0].own);
    const areMany = shown.length > FEW_LINES;
    const isByFile = style.legendLabelContent === 'file';
    // Many lines of one colour share a legend entry, and the read-out names their signals.
    const isCrowd = isByFile && areMany && frames.length > 1;
    const content = frames.length > 1 && !isCrowd ? 'fileAndSignal' : 'signal';
    // The file's name alone would not tell its lines apart.
    const naming =
      isByFile && shown.length > 1 ? ({ ...style, legendLabelContent: content } as const) : style;
    return shown.map(({ name, x, y, sorted, line, own, requestedFor }): Series => {
      const isRequested = requestedFor !== undefined;
      return {
        id: lineId(file.id, line),
        name: nameOf(naming, file.label, name),
        group: isCrowd ? `${file.label}${isRequested ? ' (requested)' : ''}` : undefined,
        x,
        y,
        sorted,
        colour: areSeveral && frames.length === 1 ? own : file.colour,
        width: areMany ? Math.max(1, 0.6 * style.lineWidth) : style.lineWidth,
        dash: isRequested ? 'dash' : 'solid',
        markers:
          style.lineMarkers && !areMany && !isRequested
            ? { size: style.lineMarkersSize, fewerThan: MARKERS_BELOW }
            : undefined,
      };
    });
  });
}

/** Diverging about zero for values of both signs. */
export function coloursFor([low, high]: Range): Pick<Field, 'range' | 'colourMap'> {
  const size = Math.max(-low, high);
  if (Math.min(-low, high) > 0.1 * size) return { range: [-size, size], colourMap: 'diverging' };
  return low < high ? { range: [low, high], colourMap: 'viridis' } : {};
}

/** The first file's map takes the chosen style. Others lie over it as lines in their own colours. */
export function mapFields(frames: FileFrame<MapFrame>[], style: GraphStyle): Field[] {
  const ends = frames.flatMap(({ description, frame }) => description.value?.range ?? frame.valueRange ?? []);
  const valueRange: Range | null = ends.length > 0 ? [Math.min(...ends), Math.max(...ends)] : null;
  const fields = frames.map(({ file, description: { value }, frame: { grid, plasma } }, i) => {
    const { levels, range, boundary } = fluxLevels({ plasma, valueRange });
    const colours: Pick<Field, 'range' | 'colourMap'> = plasma
      ? { range, colourMap: plasma.axis > plasma.boundary ? 'viridis' : 'viridis-reversed' }
      : { range, ...coloursFor(range) };
    const id = lineId(file.id, 0);
    const map: Field = {
      id,
      name: nameOf(style, file.label, value!.label),
      label: withUnit(value!.label, value!.unit),
      grid,
      levels,
      ...colours,
      style: i === 0 ? style.contourStyle : 'single-color',
      colour: file.colour,
      width: Math.max(1, style.lineWidth / 2),
    };
    const isAlone = frames.length === 1 && style.contourStyle === 'filled';
    const look = isAlone ? { colour: WHITE } : { colour: file.colour, name: map.name };
    const separatrix: Field[] =
      boundary === undefined
        ? []
        : [{ id, grid, levels: [boundary], style: 'single-color', width: style.lineWidth, ...look }];
    return { map, separatrix };
  });
  return [...fields.map(({ map }) => map), ...fields.flatMap(({ separatrix }) => separatrix)];
}

/** What all plots of the page share. */
export function styled(plot: PlotDescription, style: GraphStyle): PlotDescription {
  return {
    ...plot,
    grid: style.plotGrid,
    axisLabels: style.axesLabels,
    legend: style.legend ? { position: style.legendPosition, flow: style.legendFlow } : undefined,
  };
}

export function describePlot(
  facts: GraphFacts,
  frames: FileFrame[],
  style: GraphStyle,
  { logX, logY, trace }: CardView,
): PlotDescription {
  const { kind, equalScales } = facts;
  // An axis holds still while the slider moves, and grows only for a broken frame, while that is shown.
  const axis = ({ label, scale, range }: ShownAxis, log = false): AxisDescription => ({
    label,
    scale,
    log,
    include: facts.track && kind !== 'map' ? range?.filter((end) => !log || end > 0) : undefined,
    leastSpan: kind === 'point' ? LEAST_TRACK_SPAN : undefined,
  });
  const plot = { x: axis(facts.x, logX), y: axis(facts.y, logY), equalScales };
  if (kind === 'map')
    return styled({ ...plot, series: [], fields: mapFields(frames as FileFrame<MapFrame>[], style) }, style);

  const lines = frames as FileFrame<LinesFrame>[];
  if (kind === 'traces' || kind === 'profile')
    return styled({ ...plot, series: traceSeries(facts, lines, style, trace) }, style);
  const series = lines.flatMap((each) => {
    const name = nameOf(style, each.file.label, each.frame.lines[0]?.name ?? '');
    const id = lineId(each.file.id, 0);
    return (kind === 'point' ? pointSeries : outlineSeries)(each, style).map((line) => ({
      ...line,
      id,
      name,
    }));
  });
  return styled({ ...plot, series }, style);
}
