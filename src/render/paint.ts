// Marks on a 2D canvas: text and fills on the screen, and everything in an exported image or without a GPU.
import { LRUCache } from 'lru-cache';
import type { Polylines } from '../model/geometry/polylines';
import { cssColour } from './colours';
import type { Box, Surface } from './description';
import { dashPattern, type Look, type Mark } from './marks';

type Context = CanvasRenderingContext2D | OffscreenCanvasRenderingContext2D;

export const FONT_FAMILY = 'Inter Variable';
export const FONTS = `'${FONT_FAMILY}', Inter, system-ui, sans-serif`;
const MOST_WIDTHS = 5000;

/** Sizes the canvas and scales it to CSS pixels. Taking its picture has cleared it, and doing so twice is dear. */
export function beginPainting(
  context: Context,
  { width, height, pixelRatio }: Omit<Surface, 'palette'>,
): void {
  const { canvas } = context;
  const [across, down] = [width, height].map((length) => Math.max(1, Math.round(length * pixelRatio)));
  if (canvas.width !== across) canvas.width = across;
  if (canvas.height !== down) canvas.height = down;
  context.setTransform(pixelRatio, 0, 0, pixelRatio, 0, 0);
}

/** Call it once the fonts have loaded, since it remembers. */
export function createTextMeasure(): Look['textWidth'] {
  const context = new OffscreenCanvas(1, 1).getContext('2d', { willReadFrequently: true })!;
  context.font = `100px ${FONTS}`;
  const widths = new LRUCache<string, number>({
    max: MOST_WIDTHS,
    memoMethod: (text) => context.measureText(text).width / 100,
  });
  return (text, size) => size * widths.memo(text);
}

export function sidesOf({ left, top, width, height }: Box): [number, number, number, number] {
  return [left, top, width, height];
}

export function trace(context: CanvasPath, { positions, starts }: Polylines): void {
  for (let line = 1; line < starts.length; line++) {
    const first = 2 * starts[line - 1];
    context.moveTo(positions[first], positions[first + 1]);
    for (let i = first + 2; i < 2 * starts[line]; i += 2) context.lineTo(positions[i], positions[i + 1]);
  }
}

export function paintMarks(context: Context, marks: readonly Mark[], clip?: Box): void {
  context.save();
  if (clip) {
    context.beginPath();
    context.rect(clip.left, clip.top, clip.width, clip.height);
    context.clip();
  }
  context.lineJoin = 'round';
  context.textBaseline = 'middle';
  let fontSize = 0;
  for (const mark of marks) {
    context.globalAlpha = mark.opacity ?? 1;
    context[mark.kind === 'stroke' ? 'strokeStyle' : 'fillStyle'] = cssColour(mark.colour);
    switch (mark.kind) {
      case 'stroke':
        context.lineWidth = mark.width;
        context.setLineDash(dashPattern(mark));
        context.beginPath();
        trace(context, mark.lines);
        context.stroke();
        break;
      case 'fill':
        context.beginPath();
        trace(context, mark.rings);
        context.fill();
        if (!mark.outline) break;
        context.strokeStyle = cssColour(mark.outline.colour);
        context.lineWidth = mark.outline.width;
        context.setLineDash([]);
        context.stroke();
        break;
      case 'dots':
        for (let i = 0; i < mark.points.length; i += 2) {
          context.beginPath();
          context.arc(mark.points[i], mark.points[i + 1], mark.size / 2, 0, 2 * Math.PI);
          context.fill();
        }
        break;
      case 'label':
        if (mark.size !== fontSize) context.font = `${(fontSize = mark.size)}px ${FONTS}`;
        context.textAlign = mark.align;
        context.save();
        context.translate(mark.x, mark.y);
        if (mark.turned) context.rotate(-Math.PI / 2);
        context.fillText(mark.text, 0, 0);
        context.restore();
    }
  }
  context.restore();
}
