// The Layered View's picture: a primary graph's map, with other graphs in (R, Z) over it.
import type { GraphStyle } from '../../../model/graphSettings';
import type { LinesFrame, MapFrame } from '../../../model/graphs/data';
import type { Graph } from '../../../model/graphs/freeGraph';
import { conversionFactor } from '../../../model/units';
import type { PlotDescription, Rgb, Series } from '../../../render/description';
import { mapFields, outlineSeries, pointSeries, styled, type FileFrame } from './describePlot';
import type { GraphFacts } from './facts';

export interface LayerFrames {
  graph: Graph;
  frames: FileFrame[];
}

/** These stand out on every colour of the map, and on either theme's background. */
const RED: Rgb = [240, 68, 56];
const ORANGE: Rgb = [247, 144, 9];
const GREY: Rgb = [152, 162, 179];
const PINK: Rgb = [238, 70, 188];

/** How each layer looks while one file is shown. With several, each file's layers take its colour. */
const LOOKS: Record<string, Partial<Series> & { name: string; symbol?: 'cross' | 'ring' }> = {
  TCV: { name: 'Vessel', colour: GREY, width: 1, fill: true },
  TCC: { name: 'Coils', colour: ORANGE, width: 1, fill: true },
  TCL: { name: 'Limiter', colour: 'text' },
  PBP: { name: 'Boundary', colour: RED },
  MCE: { name: 'Magnetic centre', colour: RED },
  XP1PE: { name: 'X-point 1', colour: PINK, symbol: 'cross' },
  XP2PE: { name: 'X-point 2', colour: ORANGE, symbol: 'cross' },
};

/** Whether the layers of the catalogue, which are in metres, can lie over this graph. */
export function isInMetres({ equalScales, x }: GraphFacts): boolean {
  return equalScales && x.unit !== null && conversionFactor('m', x.unit) === x.scale;
}

export function describeLayers(
  facts: GraphFacts,
  layers: LayerFrames[],
  style: GraphStyle,
  fileCount: number,
): PlotDescription {
  const all = layers.flatMap(({ graph, frames }) => frames.map((each) => ({ graph, ...each })));
  const maps = all.filter(({ frame }) => frame.kind === 'map') as FileFrame<MapFrame>[];
  const series = all.flatMap(({ graph, ...each }) => {
    if (each.frame.kind === 'map') return [];
    const lines = each as FileFrame<LinesFrame>;
    const { symbol, ...look } = LOOKS[graph.id] ?? { name: graph.name };
    const own = fileCount > 1 ? { name: each.file.label, colour: each.file.colour } : {};
    const isPoint = each.description.kind === 'point';
    if (isPoint && !each.frame.xRange) return [];
    return (isPoint ? pointSeries : outlineSeries)(lines, style).map((line): Series => ({
      ...line,
      ...look,
      ...own,
      layer: graph.id,
      markers: isPoint && line.markers ? { ...line.markers, symbol } : undefined,
    }));
  });
  const fields = mapFields(maps, { ...style, legendLabelContent: fileCount > 1 ? 'file' : 'signal' });
  const [x, y] = [facts.x, facts.y].map(({ label, scale }) => ({ label, scale }));
  return styled({ x, y, equalScales: facts.equalScales, series, fields }, style);
}
