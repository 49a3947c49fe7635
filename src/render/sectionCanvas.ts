import { joinLines, type Polylines } from '../model/geometry/polylines';
import { cssColour } from './colours';
import type { PlotArea } from './description';
import type { Ink } from './marks';
import { beginPainting, trace } from './paint';
import {
  FLUX_WASH,
  RING_WIDTH,
  type SectionMark,
  type SectionPainter,
  type Shape,
  type Wash,
} from './sectionMarks';
import { packColours } from './shadedMap';

/** Pixels each way of the flux's image, at least. The canvas smooths the rest. */
const WASH_SIDE = 256;
const WASH_COLOURS = packColours(FLUX_WASH);

const paths = new WeakMap<object, Path2D>();

function pathOf(owner: object, lines: () => Polylines): Path2D {
  let path = paths.get(owner);
  if (!path) {
    paths.set(owner, (path = new Path2D()));
    trace(path, lines());
  }
  return path;
}

const shapePath = (shape: Shape): Path2D =>
  pathOf(shape, () => joinLines(shape.polygon.map((ring) => ring.flat())));

/** It spans the first node to the last, from the bottom up. */
function washImage({ grid: { values, x, y }, range: [first, last] }: Wash): ImageData {
  const [width, height] = [x, y].map(({ length }) => Math.max(WASH_SIDE, length - 1));
  const image = new ImageData(width, height);
  const pixels = new Uint32Array(image.data.buffer);
  const shades = new Float32Array(x.length);
  const top = WASH_COLOURS.length - 1;
  for (let row = 0; row < height; row++) {
    const up = ((row + 0.5) * (y.length - 1)) / height;
    const below = Math.floor(up) * x.length;
    for (let i = 0; i < x.length; i++) {
      const value = values[below + i] + (up % 1) * (values[below + x.length + i] - values[below + i]);
      shades[i] = (top * (value - first)) / (last - first);
    }
    for (let column = 0; column < width; column++) {
      const across = ((column + 0.5) * (x.length - 1)) / width;
      const cell = Math.floor(across);
      const shade = shades[cell] + (across - cell) * (shades[cell + 1] - shades[cell]);
      if (Number.isFinite(shade))
        pixels[row * width + column] = WASH_COLOURS[(Math.max(0, Math.min(top, shade)) + 0.5) | 0];
    }
  }
  return image;
}

/** The cross-section without a GPU. */
export class SectionCanvas implements SectionPainter {
  // That option keeps the canvases off an emulated GPU.
  private readonly context = document.createElement('canvas').getContext('2d', { willReadFrequently: true })!;
  private readonly washed = new OffscreenCanvas(1, 1).getContext('2d', { willReadFrequently: true })!;
  private washedValues?: Float32Array;
  private frame = 0;

  constructor(parent: HTMLElement) {
    this.context.canvas.style.cssText = 'position: absolute; inset: 0; width: 100%; height: 100%';
    parent.append(this.context.canvas);
  }

  show(marks: readonly SectionMark[], area: PlotArea, pixelRatio: number, onDrawn: () => void): void {
    cancelAnimationFrame(this.frame);
    this.frame = requestAnimationFrame(() => {
      const { context } = this;
      const scale = area.width / (area.x[1] - area.x[0]);
      beginPainting(context, { ...area, pixelRatio });
      context.clearRect(0, 0, area.width + 1, area.height + 1);
      context.transform(scale, 0, 0, -scale, -scale * area.x[0], scale * area.y[1]);
      context.lineJoin = 'round';
      for (const mark of marks) this.paint(mark, 1 / scale);
      onDrawn();
    });
  }

  dispose(): void {
    cancelAnimationFrame(this.frame);
    this.context.canvas.remove();
  }

  /** @param pixel [m] */
  private paint(mark: SectionMark, pixel: number): void {
    const { context, washed } = this;
    const dip = ({ colour, opacity = 1 }: Ink, width = 1): void => {
      context.fillStyle = context.strokeStyle = cssColour(colour);
      context.globalAlpha = opacity;
      context.lineWidth = width * pixel;
    };
    switch (mark.kind) {
      case 'wash': {
        if (!mark.wash) return;
        if (this.washedValues !== mark.wash.grid.values) {
          const image = washImage(mark.wash);
          beginPainting(washed, { width: image.width, height: image.height, pixelRatio: 1 });
          washed.putImageData(image, 0, 0);
          this.washedValues = mark.wash.grid.values;
        }
        const [left, bottom, right, top] = mark.bounds;
        context.globalAlpha = 1;
        return context.drawImage(washed.canvas, left, bottom, right - left, top - bottom);
      }
      case 'shapes':
        dip(mark);
        for (const shape of mark.shapes) context.fill(shapePath(shape), 'evenodd');
        return;
      case 'strokes':
        for (const stroke of mark.strokes) {
          dip(stroke, stroke.width);
          context.stroke(pathOf(stroke.lines, () => stroke.lines));
        }
        return;
      case 'markers':
        for (const { position, radius, fill, ring } of mark.markers) {
          context.beginPath();
          context.arc(position[0], position[1], radius * pixel, 0, 2 * Math.PI);
          if (fill) {
            dip(fill);
            context.fill();
          }
          if (ring) {
            dip({ colour: ring }, RING_WIDTH);
            context.stroke();
          }
        }
    }
  }
}
