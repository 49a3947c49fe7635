// A map that is coloured pixel by pixel from its values, with no tracing. The places of the pixels among the nodes
// are worked out here in 64 bits, which serves uneven, shuffled and logarithmic axes and deep zooms alike.
import type { Grid } from '../model/geometry/polylines';
import type { PlotArea, Rgb } from './description';
import { gather, pickNodes, placeAmong, type Nodes, type Window } from './gridWindow';
import { PLACE_FLOATS, type ShadedMap } from './marks';
import { scalesOf } from './scale';

export interface MapStyle extends Pick<ShadedMap, 'levels' | 'bands' | 'lines'> {
  /** Of the lines, in CSS pixels. */
  width: number;
}

/** Sending a larger frame whole would cost more than picking the nodes that the pixels need. */
const MOST_NODES = 2 ** 23;

/** Null if the nodes that the pixels need do not fit a texture of `largestSide`. */
export function shadedMap(
  grid: Grid,
  window: Window,
  { width, ...style }: MapStyle,
  area: PlotArea,
  pixelRatio: number,
  largestSide: number,
): ShadedMap | null {
  const lineWidth = width * pixelRatio;
  // Along a row or a column, a slanting line is up to √2 times as far away.
  const reach = Math.ceil((Math.SQRT2 * (lineWidth + 1)) / 2);
  const scales = scalesOf(area);
  const placesAlong = (axis: 'x' | 'y', start: number, length: number): Float64Array => {
    const pixels = Math.max(1, Math.round(Math.abs(length) * pixelRatio));
    return new Float64Array(pixels + 2 * reach).map((_, i) =>
      placeAmong(window[axis], scales[axis].toValue(start + (length * (i - reach + 0.5)) / pixels)),
    );
  };
  const across = placesAlong('x', area.left, area.width);
  const up = placesAlong('y', area.top + area.height, -area.height);
  const fits = (...sides: number[]): boolean => Math.max(across.length, up.length, ...sides) <= largestSide;
  const map = { ...style, lineWidth, reach };
  if (grid.values.length <= MOST_NODES && fits(grid.x.length, grid.y.length)) {
    return {
      ...map,
      values: grid.values,
      columns: grid.x.length,
      across: cellsOf(across, window.x, (node) => window.x.indices[node]),
      up: cellsOf(up, window.y, (node) => window.y.indices[node]),
    };
  }

  const [x, y] = [new Map<number, number>(), new Map<number, number>()];
  const numberIn = (needed: Map<number, number>) => (node: number) => {
    if (!needed.has(node)) needed.set(node, needed.size);
    return needed.get(node)!;
  };
  const cells = { across: cellsOf(across, window.x, numberIn(x)), up: cellsOf(up, window.y, numberIn(y)) };
  if (x.size * y.size === 0 || !fits(x.size, y.size)) return null;
  const values = gather(grid, {
    x: pickNodes(window.x, [...x.keys()]),
    y: pickNodes(window.y, [...y.keys()]),
  });
  return { ...map, ...cells, values, columns: x.size };
}

function cellsOf(places: Float64Array, { at }: Nodes, indexOf: (node: number) => number): Float32Array {
  const cells = new Float32Array(PLACE_FLOATS * places.length);
  places.forEach((place, i) => {
    if (Number.isNaN(place)) return;
    const cell = Math.min(at.length - 2, Math.floor(place));
    cells[PLACE_FLOATS * i] = indexOf(cell);
    cells[PLACE_FLOATS * i + 1] = indexOf(cell + 1);
    cells[PLACE_FLOATS * i + 2] = place - cell;
    cells[PLACE_FLOATS * i + 3] = 1;
  });
  return cells;
}

/** Each as an opaque pixel of an `ImageData`. */
export function packColours(colours: readonly Rgb[]): Uint32Array {
  return new Uint32Array(Uint8Array.from(colours.flatMap((colour) => [...colour, 255])).buffer);
}

/** The bands alone, with hard edges, for a machine without a GPU. */
export function bandImage({ values, columns, across, up, reach, levels, bands }: ShadedMap): ImageData {
  const [width, height] = [across, up].map(({ length }) => length / PLACE_FLOATS - 2 * reach);
  const image = new ImageData(width, height);
  const pixels = new Uint32Array(image.data.buffer);
  const colours = packColours(bands);
  const heights = Float32Array.from(levels);
  for (let row = 0; row < height; row++) {
    const j = PLACE_FLOATS * (height - 1 - row + reach);
    if (up[j + 3] === 0) continue;
    const [below, above, rise] = [up[j] * columns, up[j + 1] * columns, up[j + 2]];
    const at = (node: number): number =>
      values[below + node] + rise * (values[above + node] - values[below + node]);
    for (let column = 0, band = 0; column < width; column++) {
      const i = PLACE_FLOATS * (column + reach);
      const left = at(across[i]);
      const value = left + across[i + 2] * (at(across[i + 1]) - left);
      if (across[i + 3] === 0 || !Number.isFinite(value)) continue;
      while (band > 0 && value < heights[band - 1]) band--;
      while (band < heights.length && value >= heights[band]) band++;
      pixels[row * width + column] = colours[band];
    }
  }
  return image;
}
