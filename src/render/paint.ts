// What a 2D canvas draws better than WebGL: text and hairlines. The context is scaled to CSS pixels.
import { cssColour, sampleColourMap } from './colours';
import type { Box, ColourMapName, Range, Surface } from './description';
import { DASH, type Axes, type Stroke } from './layout';
import { niceTicks } from './ticks';

type Context = CanvasRenderingContext2D | OffscreenCanvasRenderingContext2D;

export const FONT_FAMILY = 'Inter Variable';
const FONT = `10.5px "${FONT_FAMILY}", system-ui, sans-serif`;
const LABEL_GAP = 6;

/** Sizes and clears the canvas. */
export function beginPainting(context: Context, { width, height, pixelRatio }: Surface): void {
  context.canvas.width = Math.max(1, Math.round(width * pixelRatio));
  context.canvas.height = Math.max(1, Math.round(height * pixelRatio));
  context.scale(pixelRatio, pixelRatio);
  context.font = FONT;
}

/** Grid lines, tick labels and axis labels. The x label ends the row of tick labels, which saves a row. */
export function paintAxes(
  context: Context,
  { area, x, y }: Axes,
  surface: Surface,
  { grid = true } = {},
): void {
  const { palette, pixelRatio } = surface;
  const snap = (position: number): number => Math.round(position * pixelRatio) / pixelRatio;
  const hairline = Math.max(1, Math.floor(pixelRatio)) / pixelRatio;
  const bottom = area.top + area.height;
  const right = area.left + area.width;
  const xAt = (fraction: number): number => snap(area.left + fraction * area.width);
  const yAt = (fraction: number): number => snap(bottom - fraction * area.height);

  if (grid) {
    context.fillStyle = cssColour(palette.grid);
    for (const { fraction } of x.ticks) context.fillRect(xAt(fraction), area.top, hairline, area.height);
    for (const { fraction } of y.ticks) context.fillRect(area.left, yAt(fraction), area.width, hairline);
  }
  context.fillStyle = cssColour(palette.border);
  context.fillRect(area.left, snap(bottom), area.width, hairline);
  context.fillRect(snap(area.left) - hairline, area.top, hairline, area.height + hairline);
  for (const { fraction } of x.ticks) context.fillRect(xAt(fraction), bottom, hairline, 3);
  for (const { fraction } of y.ticks) context.fillRect(area.left - 4, yAt(fraction), 3, hairline);

  context.fillStyle = cssColour(palette.mutedText);
  context.textBaseline = 'middle';
  context.textAlign = 'right';
  for (const { fraction, label } of y.ticks) context.fillText(label, area.left - LABEL_GAP, yAt(fraction));
  const row = bottom + 11;
  const labelStart = x.label ? right - context.measureText(x.label).width - 2 * LABEL_GAP : Infinity;
  if (x.label) context.fillText(x.label, right, row);
  context.textAlign = 'center';
  for (const { fraction, label } of x.ticks) {
    const fits = xAt(fraction) + context.measureText(label).width / 2 < labelStart;
    if (fits) context.fillText(label, xAt(fraction), row);
  }
  if (y.label) {
    context.save();
    context.translate(9, area.top + area.height / 2);
    context.rotate(-Math.PI / 2);
    context.fillText(y.label, 0, 0);
    context.restore();
  }
}

export interface ColourBar {
  colourMap: ColourMapName;
  range: Range;
  label: string;
}

/** An upright bar, low at the bottom, with its label above and its ticks to the right. */
export function paintColourBar(context: Context, bar: ColourBar, box: Box, { palette }: Surface): void {
  const gradient = context.createLinearGradient(0, box.top + box.height, 0, box.top);
  sampleColourMap(bar.colourMap, 33).forEach((colour, i) => gradient.addColorStop(i / 32, cssColour(colour)));
  context.fillStyle = gradient;
  context.fillRect(box.left, box.top, box.width, box.height);

  context.fillStyle = cssColour(palette.mutedText);
  context.textBaseline = 'middle';
  context.textAlign = 'left';
  context.fillText(bar.label, box.left, box.top - 13);
  for (const { fraction, label } of niceTicks(bar.range, box.height, 50)) {
    context.fillText(label, box.left + box.width + 4, box.top + (1 - fraction) * box.height);
  }
}

/** The way to draw lines where there is no WebGL. */
export function paintStrokes(context: Context, strokes: readonly Stroke[], area: Box): void {
  context.save();
  context.translate(area.left, area.top);
  context.beginPath();
  context.rect(0, 0, area.width, area.height);
  context.clip();
  context.lineJoin = 'round';
  for (const { points, colour, width, dashed } of strokes) {
    context.strokeStyle = cssColour(colour);
    context.lineWidth = width;
    context.lineCap = dashed ? 'butt' : 'round';
    context.setLineDash(dashed ? [DASH.on, DASH.off] : []);
    context.beginPath();
    context.moveTo(points[0], points[1]);
    for (let i = 0; i < points.length; i += 2) context.lineTo(points[i], points[i + 1]);
    context.stroke();
  }
  context.restore();
}
