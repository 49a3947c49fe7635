// With a GPU, regl shades the maps and draws the lines, and a canvas on the GPU adds the text and the polygons.
// The pictures stay there all the way to the screen.
import type { Surface } from './description';
import type { Figure } from './marks';
import { beginPainting, paintMarks, sidesOf } from './paint';
import type { Gl, GlJob } from './sharedGl';
import { Sheet } from './sheet';

export class GpuPath {
  private readonly sheet: Sheet;

  constructor(readonly gl: Gl) {
    this.sheet = new Sheet(gl);
  }

  /** Null if the GPU could not draw it. */
  paint(figure: Figure, surface: Surface): Promise<ImageBitmap | null> {
    const { area, frame, bands, fills, isolines, lines } = figure;
    const { painter } = this.gl;
    const job = (maps: GlJob['maps'], lines: GlJob['lines']): GlJob => ({
      maps,
      lines,
      area,
      pixelRatio: surface.pixelRatio,
    });
    // Polygons lie between the bands and the lines.
    const jobs =
      bands.length > 0 && fills.length > 0
        ? [job(isolines, lines), job(bands, [])]
        : [job([...bands, ...isolines], lines)];
    return this.sheet.draw(jobs, (cuttings) => {
      if (!cuttings) return null;
      const [above, below] = cuttings;
      beginPainting(painter, surface);
      paintMarks(painter, frame);
      if (below) painter.drawImage(below.sheet, ...sidesOf(below.box), ...sidesOf(area));
      paintMarks(painter, fills, area);
      painter.drawImage(above.sheet, ...sidesOf(above.box), ...sidesOf(area));
      return this.take();
    });
  }

  /** What deck.gl does not draw itself: the frame, and the polygons in the area. */
  paintParts(
    { area, frame, fills }: Figure,
    surface: Surface,
  ): { bitmap: ImageBitmap; polygons: ImageBitmap | null } | null {
    const { painter } = this.gl;
    let polygons = null;
    if (fills.length > 0) {
      beginPainting(painter, { ...surface, ...area });
      painter.translate(-area.left, -area.top);
      paintMarks(painter, fills);
      polygons = this.take();
    }
    beginPainting(painter, surface);
    paintMarks(painter, frame);
    const bitmap = this.take();
    return bitmap && { bitmap, polygons };
  }

  private take(): ImageBitmap | null {
    try {
      return this.gl.painter.canvas.transferToImageBitmap();
    } catch {
      // The canvas has lost its context.
      return null;
    }
  }
}
