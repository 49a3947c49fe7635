// The fallback for a machine without a GPU: WebAssembly traces, and a 2D canvas in main memory paints.
import { takeWhile } from 'es-toolkit';
import type { Box, Surface } from './description';
import type { Kernels } from './kernels';
import type { Figure, Fill, Mark } from './marks';
import { beginPainting, paintMarks, sidesOf } from './paint';
import { bandImage } from './shadedMap';

// Kept in main memory: otherwise each picture waits its turn in an emulated GPU.
const newPainter = (): OffscreenCanvasRenderingContext2D =>
  new OffscreenCanvas(1, 1).getContext('2d', { willReadFrequently: true })!;

export class CanvasPath {
  private readonly painter = newPainter();
  private readonly noise = newPainter();

  constructor(private readonly kernels: Kernels) {}

  paint({ area, frame, bands, fills, lines }: Figure, surface: Surface): ImageBitmap {
    const { painter, noise } = this;
    beginPainting(painter, surface);
    paintMarks(painter, frame);
    for (const image of bands.map(bandImage)) {
      // By way of a canvas, so that the grid shows in its gaps.
      beginPainting(noise, { width: image.width, height: image.height, pixelRatio: 1 });
      noise.putImageData(image, 0, 0);
      painter.drawImage(noise.canvas, ...sidesOf(area));
    }
    paintMarks(painter, [...this.paintBands(fills, area), ...lines], area);
    return painter.canvas.transferToImageBitmap();
  }

  /** A canvas takes several times as long to fill a map's bands as the kernel. Returns what is left to paint. */
  private paintBands(fills: Fill[], area: Box): Mark[] {
    const { painter } = this;
    const bands = takeWhile(fills, ({ band }, i) => band === i);
    if (bands.length === 0) return fills;
    const scale = painter.getTransform().a;
    const [left, top, width, height] = sidesOf(area).map((length) => Math.round(length * scale));
    const pixels = width * height > 0 && this.kernels.bandPixels(bands, { left, top, width, height, scale });
    if (!pixels) return fills;
    painter.putImageData(new ImageData(pixels, width), left, top);
    const outlines = bands.flatMap(({ rings, outline }): Mark[] =>
      outline ? [{ kind: 'stroke', lines: rings, ...outline }] : [],
    );
    return [...outlines, ...fills.slice(bands.length)];
  }
}
