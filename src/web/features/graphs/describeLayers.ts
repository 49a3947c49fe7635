// The Layered View's picture: a primary graph's map, with other graphs in (R, Z) over it.
import { isEqual } from 'es-toolkit';
import type { LinesFrame, MapFrame } from '../../../graphs/data';
import type { Graph } from '../../../graphs/freeGraph';
import type { GraphStyle } from '../../../graphs/graphSettings';
import { conversionFactor } from '../../../model/text/units';
import type { PlotDescription, Rgb, Series } from '../../../render/description';
import { mapFields, outlineSeries, pointSeries, styled, type FileFrame } from './describePlot';
import type { GraphFacts } from './facts';
import { lineId } from './hiddenLines';

export interface LayerFrames {
  graph: Graph;
  frames: FileFrame[];
}

/** These stand out on every colour of the map, and on either theme's background. */
const RED: Rgb = [240, 68, 56];
const PINK: Rgb = [238, 70, 188];
const COPPER: Rgb = [205, 127, 62];
const GREY: Rgb = [128, 138, 157];
const SILVER: Rgb = [190, 197, 209];

type Look = Partial<Series> & { symbol?: 'cross' };

/** How each layer looks while one file is shown. */
const LOOKS: Record<string, Look> = {
  TCV: { name: 'Vessel', colour: GREY, width: 1, fill: true },
  TCC: { name: 'Coils', colour: COPPER, width: 1, fill: true },
  TCL: { name: 'Limiter', colour: SILVER },
  PBP: { name: 'Boundary', colour: RED },
  MCE: { name: 'Magnetic centre', colour: RED },
  XP1PE: { name: 'X-point 1', colour: PINK, symbol: 'cross' },
  XP2PE: { name: 'X-point 2', colour: COPPER, symbol: 'cross' },
};

/** Whether the layers of the catalogue, which are in metres, can lie over this graph. */
export function isInMetres({ equalScales, x }: GraphFacts): boolean {
  return equalScales && x.unit !== null && conversionFactor('m', x.unit) === x.scale;
}

/** With several files, colour tells them apart. Only a machine that they share keeps a look of its own, in grey. */
function layerSeries({ graph, frames }: LayerFrames, style: GraphStyle, fileCount: number): Series[] {
  const drawn = frames.filter(
    (each): each is FileFrame<LinesFrame> => each.frame.kind === 'lines' && each.frame.xRange !== null,
  );
  const isOneMachine = drawn.every(
    ({ description, frame }) => !description.times && isEqual(frame.lines, drawn[0].frame.lines),
  );
  const { symbol, ...look } = LOOKS[graph.id] ?? { name: graph.name };
  return (isOneMachine ? drawn.slice(0, 1) : drawn).flatMap((each) => {
    const shared = look.fill ? { colour: GREY } : {};
    const own = { name: each.file.label, colour: each.file.colour, fill: false };
    const ofSeveral = fileCount > 1 && (isOneMachine ? shared : own);
    const isPoint = each.description.kind === 'point';
    return (isPoint ? pointSeries : outlineSeries)(each, style).map((line) => ({
      ...line,
      ...look,
      ...ofSeveral,
      id: lineId(each.file.id, graph.id),
      markers: isPoint && line.markers ? { ...line.markers, symbol } : undefined,
    }));
  });
}

export function describeLayers(
  facts: GraphFacts,
  layers: LayerFrames[],
  style: GraphStyle,
  fileCount: number,
): PlotDescription {
  const maps = layers
    .flatMap(({ frames }) => frames)
    .filter((each): each is FileFrame<MapFrame> => each.frame.kind === 'map');
  const series = layers.flatMap((layer) => layerSeries(layer, style, fileCount));
  const fields = mapFields(maps, { ...style, legendLabelContent: fileCount > 1 ? 'file' : 'signal' });
  const [x, y] = [facts.x, facts.y].map(({ label, scale }) => ({ label, scale }));
  return styled({ x, y, equalScales: facts.equalScales, series, fields }, style);
}
