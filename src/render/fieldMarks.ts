import { bisectRight, range } from 'd3-array';
import { joinLines, type Grid, type Isolines } from '../model/geometry/polylines';
import { colourOf, mix } from './colours';
import { LARGEST, type ColourScale } from './colourScale';
import type { Field, PlotArea, Rgb } from './description';
import {
  estimateCrossings,
  gather,
  halve,
  pickNodes,
  placeAmong,
  windowOf,
  type Nodes,
  type Window,
} from './gridWindow';
import type { Kernels } from './kernels';
import type { FieldImage, Figure, Fill, Look, Stroke } from './marks';
import { clipRing, Pen } from './pen';
import { scalesOf } from './scale';

/** What to do with a field whose isolines would have more than `mostPoints`, as noise does. */
export interface Detail {
  mostPoints: number;
  /** Whether its bands may be coloured pixel by pixel. Otherwise it is thinned out until it fits. */
  mayUseImage: boolean;
}

const ISOLINE_WIDTH = 1.25;
const EDGE_WIDTH = 0.6;
const EDGE_SHADE: Rgb = [20, 20, 40];
const IMAGE_COLOURS = 1024;

export async function fieldMarks(
  field: Field,
  scale: ColourScale,
  area: PlotArea,
  kernels: Kernels,
  look: Look,
  { mostPoints, mayUseImage }: Detail,
): Promise<Pick<Figure, 'image' | 'fills' | 'lines'>> {
  const { grid, style, width = ISOLINE_WIDTH, dash, opacity } = field;
  const { levels } = scale;
  let window = windowOf(grid, area);
  if (!window) return { image: null, fills: [], lines: [] };
  while (estimateCrossings(grid, window, levels) > mostPoints) {
    if (style === 'filled' && mayUseImage)
      return { image: imageOf(grid, window, scale, area, look), fills: [], lines: [] };
    window = halve(window);
  }

  // Tracing counts in nodes, since 32-bit floats cannot hold an axis such as a time of day.
  const counted = {
    values: gather(grid, window),
    x: range(window.x.at.length),
    y: range(window.y.at.length),
  };
  if (style === 'filled') {
    const regions = byLevel(kernels.regions(counted, [-LARGEST, ...levels]), levels.length + 1, window, area);
    // A canvas draws lines of one screen pixel many times faster than any wider.
    const edgeWidth = look.compact ? 1 / look.pixelRatio : EDGE_WIDTH;
    const hasEdges = !field.faint && width > 0;
    const fills = regions.map((rings, band): Fill => {
      const colour = scale.bands[band];
      return {
        kind: 'fill',
        rings: joinLines(rings.map((ring) => clipRing(ring, area)).filter((ring) => ring.length >= 6)),
        colour,
        band: hasEdges ? band : undefined,
        outline:
          hasEdges && band > 0 ? { colour: mix(colour, EDGE_SHADE, 0.35), width: edgeWidth } : undefined,
      };
    });
    return { image: null, fills, lines: [] };
  }

  const isolines = byLevel(await kernels.isolines(counted, levels), levels.length, window, area);
  const stroke = (lines: number[][], colour: Rgb): Stroke => {
    const pen = new Pen(area, width);
    for (const line of lines) {
      for (let i = 0; i < line.length; i += 2) pen.lineTo(line[i], line[i + 1]);
      pen.lift();
    }
    return { kind: 'stroke', lines: pen.finish(), colour, width, dash, opacity };
  };
  const lines =
    style === 'contour'
      ? isolines.map((each, level) => stroke(each, scale.lines[level]))
      : [stroke(isolines.flat(), colourOf(look.palette, field))];
  return { image: null, fills: [], lines };
}

/** Each level's lines, in pixels. */
function byLevel(
  { positions, starts, levelIndices }: Isolines,
  levels: number,
  window: Window,
  area: PlotArea,
): number[][][] {
  const scales = scalesOf(area);
  const valueAt = ({ at }: Nodes, place: number): number => {
    const cell = Math.min(at.length - 2, Math.floor(place));
    return at[cell] + (place - cell) * (at[cell + 1] - at[cell]);
  };
  const lines = Array.from({ length: levels }, (): number[][] => []);
  levelIndices.forEach((level, index) => {
    const line: number[] = [];
    for (let i = 2 * starts[index]; i < 2 * starts[index + 1]; i += 2)
      line.push(
        scales.x.toPixel(valueAt(window.x, positions[i])),
        scales.y.toPixel(valueAt(window.y, positions[i + 1])),
      );
    lines[level].push(line);
  });
  return lines;
}

/** It holds only the nodes that some pixel needs, so a frame of any size fits a texture. */
function imageOf(
  grid: Grid,
  window: Window,
  scale: ColourScale,
  area: PlotArea,
  { pixelRatio }: Look,
): FieldImage {
  const scales = scalesOf(area);
  const sample = (axis: 'x' | 'y', start: number, length: number): [Nodes, Float32Array] => {
    const pixels = Math.max(1, Math.round(Math.abs(length) * pixelRatio));
    const needed: number[] = [];
    const places = Float32Array.from({ length: pixels }, (_, pixel) => {
      const place = placeAmong(window[axis], scales[axis].toValue(start + (length * (pixel + 0.5)) / pixels));
      if (Number.isNaN(place)) return -1;
      const cell = Math.min(window[axis].at.length - 2, Math.floor(place));
      for (const node of [cell, cell + 1]) if (node > (needed.at(-1) ?? -1)) needed.push(node);
      return needed.length - 2 + place - cell;
    });
    return [pickNodes(window[axis], needed.length > 0 ? needed : [0, 1]), places];
  };
  const [x, across] = sample('x', area.left, area.width);
  const [y, up] = sample('y', area.top + area.height, -area.height);
  const { levels, bands } = scale;
  const margin = (scale.range[1] - scale.range[0]) / IMAGE_COLOURS;
  const [low, high] = [
    Math.min(scale.range[0], ...levels) - margin,
    Math.max(scale.range[1], ...levels) + margin,
  ];
  const colours = range(IMAGE_COLOURS).map(
    (i) => bands[bisectRight(levels, low + ((high - low) * i) / (IMAGE_COLOURS - 1))],
  );
  return { values: gather(grid, { x, y }), columns: x.at.length, across, up, range: [low, high], colours };
}
