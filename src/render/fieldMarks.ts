import { range } from 'd3-array';
import { joinLines, type Isolines } from '../model/geometry/polylines';
import { colourOf, mix } from './colours';
import { LARGEST, type ColourScale } from './colourScale';
import type { Field, PlotArea, Rgb } from './description';
import { estimateCrossings, gather, halve, windowOf, type Nodes, type Window } from './gridWindow';
import type { Kernels } from './kernels';
import type { Figure, Fill, Ink, Look, ShadedMap, Stroke } from './marks';
import { clipRing, Pen } from './pen';
import { scalesOf } from './scale';
import { shadedMap, type MapStyle } from './shadedMap';

export interface Detail {
  /** A field whose isolines would have more is thinned out until they fit, unless it is shaded. */
  mostPoints: number;
  /** Which maps are coloured pixel by pixel rather than traced. Noise is a filled map with too many points. */
  shades: 'all' | 'noise' | 'none';
  /** Of a texture [px]. */
  largestSide?: number;
}

const ISOLINE_WIDTH = 1.25;
const EDGE_WIDTH = 0.6;
const EDGE_SHADE: Rgb = [20, 20, 40];

const edgeOf = (band: Rgb): Ink => ({ colour: mix(band, EDGE_SHADE, 0.35) });

export function fieldMarks(
  field: Field,
  scale: ColourScale,
  area: PlotArea,
  kernels: Kernels,
  look: Look,
  { mostPoints, shades, largestSide = Infinity }: Detail,
): Partial<Figure> {
  const { grid, style, width = ISOLINE_WIDTH, dash = 'solid', opacity } = field;
  const { levels } = scale;
  const whole = windowOf(grid, area);
  if (!whole) return {};
  const shade = (mapStyle: Omit<MapStyle, 'levels'>): ShadedMap | null =>
    shadedMap(grid, whole, { levels, ...mapStyle }, area, look.pixelRatio, largestSide);
  const lineColours = style === 'contour' ? scale.lines : levels.map(() => colourOf(look.palette, field));
  // A shader cannot tell how far along a line a pixel lies, which dashes need.
  if (shades === 'all' && style !== 'filled' && dash === 'solid') {
    const map = shade({ bands: [], lines: lineColours.map((colour) => ({ colour, opacity })), width });
    if (map) return { isolines: [map] };
  }

  let window = whole;
  let isNoise = false;
  // For a shader the count decides only whether bands have edges, so a rougher one will do.
  const probes = shades === 'all' && style === 'filled' ? 6 : 24;
  while (estimateCrossings(grid, window, levels, probes) > mostPoints) {
    // Nodes that are closer than the pixels are not missed.
    isNoise ||= window.x.at.length * window.y.at.length < area.width * area.height * look.pixelRatio ** 2;
    if (isNoise && style === 'filled' && shades !== 'none') break;
    window = halve(window);
  }
  // A canvas draws lines of one screen pixel many times faster than any wider.
  const edgeWidth = look.compact ? 1 / look.pixelRatio : EDGE_WIDTH;
  const hasEdges = !field.faint && width > 0;
  if (style === 'filled' && (shades === 'all' || (shades === 'noise' && isNoise))) {
    // Edges would blacken noise.
    const lines = hasEdges && !isNoise ? scale.bands.slice(1).map(edgeOf) : [];
    const map = shade({ bands: scale.bands, lines, width: edgeWidth });
    if (map) return { bands: [map] };
    return fieldMarks(field, scale, area, kernels, look, { mostPoints, shades: 'none' });
  }

  // Tracing counts in nodes, since 32-bit floats cannot hold an axis such as a time of day.
  const counted = {
    values: gather(grid, window),
    x: range(window.x.at.length),
    y: range(window.y.at.length),
  };
  if (style === 'filled') {
    const regions = byLevel(kernels.regions(counted, [-LARGEST, ...levels]), levels.length + 1, window, area);
    const fills = regions.map((rings, band): Fill => {
      const colour = scale.bands[band];
      return {
        kind: 'fill',
        rings: joinLines(rings.map((ring) => clipRing(ring, area)).filter((ring) => ring.length >= 6)),
        colour,
        band: hasEdges ? band : undefined,
        outline: hasEdges && band > 0 ? { ...edgeOf(colour), width: edgeWidth } : undefined,
      };
    });
    return { fills };
  }

  const isolines = byLevel(kernels.isolines(counted, levels), levels.length, window, area);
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
      ? isolines.map((each, level) => stroke(each, lineColours[level]))
      : [stroke(isolines.flat(), colourOf(look.palette, field))];
  return { lines };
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
