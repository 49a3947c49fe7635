// The picture of a vacuum field: its strength as a wash of colour, and its flux as lines.
import { tickStep } from 'd3-array';
import type { Bounds } from '../model/geometry/outline';
import { eachLine, type Grid, type Polylines } from '../model/geometry/polylines';
import type { FieldScale } from '../model/geometry/vacuumField';
import { cssColour, sampleColourMap } from './colours';
import type { Rgb } from './description';

const DECADES = 3;
const LINES_IN_FOCUS = 10;
/** Lines either side of the focus's middle. Beyond them, near the coils, they would merge. */
const LINES_EACH_WAY = 30;
/** The drawing above must stay legible. */
const OPACITY = 0.3;
const COLOURS = sampleColourMap('viridis', 256);

/** From the low end of the scale to the high one, as the picture shows them. */
export const FIELD_GRADIENT = sampleColourMap('viridis', 9).map(
  (rgb) => `rgb(${rgb.join(' ')} / ${OPACITY})`,
);

/** Of the nodes in `focus`, or of all if few are in it; sorted. */
function sample({ x, y, values }: Grid, focus?: Bounds): Float32Array {
  const inside = (_: number, i: number): boolean => {
    const [r, z] = [x[i % x.length], y[Math.floor(i / x.length)]];
    return !focus || (r >= focus.left && r <= focus.right && z >= focus.bottom && z <= focus.top);
  };
  const chosen = values.filter(inside);
  const all = chosen.length >= 50 ? chosen : values;
  const stride = 1 + 2 * Math.floor(all.length / 4000);
  return all.filter((_, i) => i % stride === 0).sort();
}

const quantile = (sorted: Float32Array, share: number): number => sorted[Math.floor(share * sorted.length)];

/** Round numbers, so that the scale holds still through most of a drag. None where there is no field. */
export function fieldScale(
  flux: Grid,
  strength: Grid,
  focus?: Bounds,
): (FieldScale & { levels: number[] }) | undefined {
  const fluxes = sample(flux, focus);
  const [low, high] = [quantile(fluxes, 0.03), quantile(fluxes, 0.97)];
  const strongest = quantile(sample(strength), 0.99);
  if (!(high > low && strongest > 0 && Number.isFinite(high - low + strongest))) return undefined;
  const fluxStep = tickStep(low, high, LINES_IN_FOCUS);
  const first = Math.round((low + high) / 2 / fluxStep) - LINES_EACH_WAY;
  // Half steps, since ψ = 0 runs along the axis, where rounding alone would decide the line.
  const levels = Array.from({ length: 2 * LINES_EACH_WAY }, (_, i) => (first + i + 0.5) * fluxStep);
  const top = Math.ceil(Math.log10(strongest) - 0.3);
  return { strength: [10 ** (top - DECADES), 10 ** top], fluxStep, levels };
}

function washOf({ x, y, values }: Grid, [low, high]: FieldScale['strength']): OffscreenCanvas {
  const image = new ImageData(x.length, y.length);
  const perLogarithm = 255 / Math.log(high / low);
  values.forEach((value, i) => {
    const shade = Math.max(0, Math.min(255, Math.round(perLogarithm * Math.log(value / low)) || 0));
    const [red, green, blue] = COLOURS[shade];
    image.data[4 * i] = red;
    image.data[4 * i + 1] = green;
    image.data[4 * i + 2] = blue;
    image.data[4 * i + 3] = 255;
  });
  const canvas = new OffscreenCanvas(x.length, y.length);
  canvas.getContext('2d', { willReadFrequently: true })!.putImageData(image, 0, 0);
  return canvas;
}

export interface FieldStyle {
  lineColour: Rgb;
  pixelRatio: number;
}

/** @param size in CSS pixels */
export function paintField(
  strength: Grid,
  lines: Polylines,
  scale: FieldScale,
  size: { width: number; height: number },
  { lineColour, pixelRatio }: FieldStyle,
): ImageBitmap {
  const [width, height] = [size.width, size.height].map((side) => Math.ceil(side * pixelRatio));
  const canvas = new OffscreenCanvas(width, height);
  // That option keeps the canvas off the GPU, which machines without one emulate slowly.
  const context = canvas.getContext('2d', { willReadFrequently: true })!;
  const { x, y } = strength;
  context.setTransform(1, 0, 0, -1, 0, height);
  context.globalAlpha = OPACITY;
  // A node is the middle of its pixel.
  context.drawImage(
    washOf(strength, scale.strength),
    0.5,
    0.5,
    x.length - 1,
    y.length - 1,
    0,
    0,
    width,
    height,
  );

  const [perR, perZ] = [width / (x[x.length - 1] - x[0]), height / (y[y.length - 1] - y[0])];
  context.globalAlpha = 0.45;
  context.strokeStyle = cssColour(lineColour);
  context.lineWidth = 1;
  for (const line of eachLine(lines)) {
    context.beginPath();
    for (let i = 0; i < line.length; i += 2)
      context.lineTo((line[i] - x[0]) * perR, (line[i + 1] - y[0]) * perZ);
    context.stroke();
  }
  return canvas.transferToImageBitmap();
}
