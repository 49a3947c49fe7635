// With a GPU, regl shades the maps and draws the lines, and a canvas on the GPU paints the text and the polygons.
// The pictures stay there all the way to the screen. A plot's frame has one to itself, since it seldom changes.
import { isEqual } from 'es-toolkit';
import type { Surface } from './description';
import type { Figure, Mark } from './marks';
import { beginPainting, paintMarks, sidesOf } from './paint';
import type { Gl, GlJob } from './sharedGl';
import { Sheet, type Cutting } from './sheet';

/** Its methods throw if the GPU cannot draw. */
export class GpuPath {
  private readonly sheet: Sheet;
  private readonly frames = new Map<string, [Mark[], Surface]>();

  constructor(readonly gl: Gl) {
    this.sheet = new Sheet(gl);
  }

  /** Null if the card has this frame already. */
  paintFrame(card: string, frame: Mark[], surface: Surface): ImageBitmap | null {
    if (isEqual(this.frames.get(card), [frame, surface])) return null;
    this.frames.set(card, [frame, surface]);
    const { painter } = this.gl;
    beginPainting(painter, surface);
    paintMarks(painter, frame);
    return painter.canvas.transferToImageBitmap();
  }

  forget(card: string): void {
    this.frames.delete(card);
  }

  /** All that lies in the area. */
  paintData(figure: Figure, pixelRatio: number): Promise<ImageBitmap> {
    const { area, bands, fills, isolines, lines } = figure;
    const job = (maps: GlJob['maps'], lines: GlJob['lines']): GlJob => ({ maps, lines, area, pixelRatio });
    // Polygons lie between the bands and the lines.
    const jobs =
      bands.length > 0 && fills.length > 0
        ? [job(isolines, lines), job(bands, [])]
        : [job([...bands, ...isolines], lines)];
    return this.sheet.draw(jobs, ([above, below]) =>
      above.isWhole && fills.length === 0
        ? above.sheet
        : this.paintPolygons(figure, pixelRatio, above, below),
    );
  }

  /** The area's polygons, between two pictures of it if they are given. */
  paintPolygons({ area, fills }: Figure, pixelRatio: number, above?: Cutting, below?: Cutting): ImageBitmap {
    const { painter } = this.gl;
    beginPainting(painter, { ...area, pixelRatio });
    painter.translate(-area.left, -area.top);
    if (below) painter.drawImage(below.sheet, ...sidesOf(below.box), ...sidesOf(area));
    paintMarks(painter, fills);
    if (above) painter.drawImage(above.sheet, ...sidesOf(above.box), ...sidesOf(area));
    return painter.canvas.transferToImageBitmap();
  }
}
