import { memoize, sumBy, takeWhile } from 'es-toolkit';
import type { Point } from '../model/geometry/curves';
import { sampleColourMap } from './colours';
import type { ReadPlot } from './columns';
import type {
  Box,
  ColourMapName,
  FieldDescription,
  Palette,
  PlotArea,
  PlotView,
  Surface,
} from './description';
import { screenLook } from './frame';
import type { Layout } from './layout';
import { LineSheet, type Cutting } from './lineSheet';
import type { Figure, Fill, Look, Mark } from './marks';
import { beginPainting, paintMarks } from './paint';
import { readAt, type Readout } from './readout';
import type { SharedGl } from './sharedGl';

export interface DrawnPlot {
  bitmap: ImageBitmap;
  area: PlotArea;
}

/** For deck.gl to put together. `bitmap` is the frame. */
export interface DrawnLayers extends DrawnPlot {
  /** What is filled in the area. */
  ground: ImageBitmap | null;
  lines: Figure['lines'];
}

/** The points of isolines that a frame can have and still play. */
const MOST_POINTS = 80_000;
/** Lines of so few points are not worth a trip to the GPU and back. */
const FEW_POINTS = 12;
const smoothColours = memoize((name: ColourMapName) => sampleColourMap(name, 256));

/** Draws every card on the screen. It needs no document. */
export class Renderer {
  // Kept in main memory: otherwise each picture waits its turn in the GPU process for a new buffer.
  private readonly painter = new OffscreenCanvas(1, 1).getContext('2d', { willReadFrequently: true })!;
  private readonly sheet: LineSheet;
  /** What each card last showed, for its read-out. */
  private readonly shown = new Map<string, { plot: ReadPlot; area: PlotArea; palette: Palette }>();

  constructor(
    private readonly gl: SharedGl,
    private readonly layout: Layout,
    private readonly textWidth: Look['textWidth'],
  ) {
    this.sheet = new LineSheet(gl);
  }

  async drawPlot(card: string, plot: ReadPlot, view: PlotView | null, surface: Surface): Promise<DrawnPlot> {
    const figure = await this.layOut(card, plot, view, surface);
    const { painter } = this;
    const { area, lines } = figure;
    const paint = (cutting: Cutting | null): DrawnPlot => {
      beginPainting(painter, surface);
      paintMarks(painter, figure.frame);
      this.paintGround(figure);
      if (cutting) painter.drawImage(cutting.sheet, ...sidesOf(cutting.box), ...sidesOf(area));
      else paintMarks(painter, lines, area);
      return { bitmap: painter.canvas.transferToImageBitmap(), area };
    };
    const points = sumBy(
      lines,
      (mark) => (mark.kind === 'dots' ? mark.points : mark.lines.positions).length / 2,
    );
    return points <= FEW_POINTS
      ? paint(null)
      : this.sheet.draw({ marks: lines, area, pixelRatio: surface.pixelRatio }, paint);
  }

  async drawLayers(
    card: string,
    plot: ReadPlot,
    view: PlotView | null,
    surface: Surface,
  ): Promise<DrawnLayers> {
    const figure = await this.layOut(card, plot, view, surface);
    const { painter } = this;
    const { area, lines } = figure;
    let ground = null;
    if (figure.image || figure.fills.length > 0) {
      beginPainting(painter, { ...surface, ...area });
      painter.translate(-area.left, -area.top);
      this.paintGround(figure);
      ground = painter.canvas.transferToImageBitmap();
    }
    beginPainting(painter, surface);
    paintMarks(painter, figure.frame);
    return { bitmap: painter.canvas.transferToImageBitmap(), area, ground, lines };
  }

  /** An image that spans the grid's first to last node, or null without float textures. */
  drawField({ grid, range, colourMap }: FieldDescription, width: number, height: number): ImageBitmap | null {
    const places = (pixels: number, nodes: number): Float32Array =>
      Float32Array.from({ length: pixels }, (_, i) => ((i + 0.5) * (nodes - 1)) / pixels);
    const image = {
      values: grid.values,
      columns: grid.x.length,
      across: places(width, grid.x.length),
      up: places(height, grid.y.length),
      range,
      colours: smoothColours(colourMap),
    };
    if (!this.gl.current()?.drawField) return null;
    return this.gl.render(width, height, (gl) => gl.drawField?.(image))?.transferToImageBitmap() ?? null;
  }

  readAt(card: string, pointer: Point): Readout | null {
    const shown = this.shown.get(card);
    return shown ? readAt(shown.plot, shown.area, pointer, this.layout.traces, shown.palette) : null;
  }

  forget(card: string): void {
    this.shown.delete(card);
  }

  private async layOut(
    card: string,
    plot: ReadPlot,
    view: PlotView | null,
    surface: Surface,
  ): Promise<Figure> {
    const look = screenLook(surface, this.textWidth, plot.grid ?? true);
    const box = { left: 0, top: 0, width: surface.width, height: surface.height };
    const gl = this.gl.current();
    // An image may need two nodes for each pixel.
    const nodes = 2 * surface.pixelRatio * Math.max(surface.width, surface.height);
    const mayUseImage = Boolean(gl?.drawField) && nodes <= gl!.regl.limits.maxTextureSize;
    const figure = await this.layout.figure(plot, view, box, look, { mostPoints: MOST_POINTS, mayUseImage });
    this.shown.set(card, { plot, area: figure.area, palette: surface.palette });
    return figure;
  }

  private paintGround({ area, image, fills }: Figure): void {
    if (image) {
      const render = (): OffscreenCanvas | null =>
        this.gl.render(image.across.length, image.up.length, (gl) => gl.drawField?.(image));
      // The second try has a new context, should the first have lost its own.
      const canvas = render() ?? render();
      if (!canvas) {
        this.painter.reset();
        throw new Error('WebGL could not draw this map. Make it smaller, or choose another contour style.');
      }
      this.painter.drawImage(canvas, ...sidesOf(area));
    }
    paintMarks(this.painter, this.paintBands(fills, area), area);
  }

  /** A canvas takes several times as long to fill a map's bands as the kernel. Returns what is left to paint. */
  private paintBands(fills: Fill[], area: Box): Mark[] {
    const { painter } = this;
    const bands = takeWhile(fills, ({ band }, i) => band === i);
    if (bands.length === 0) return fills;
    const { a: scale, e: shiftX, f: shiftY } = painter.getTransform();
    const [left, top, width, height] = sidesOf(area).map((length) => Math.round(length * scale));
    const pixels =
      width * height > 0 && this.layout.kernels.bandPixels(bands, { left, top, width, height, scale });
    if (!pixels) return fills;
    painter.putImageData(new ImageData(pixels, width), Math.round(left + shiftX), Math.round(top + shiftY));
    const outlines = bands.flatMap(({ rings, outline }): Mark[] =>
      outline ? [{ kind: 'stroke', lines: rings, ...outline }] : [],
    );
    return [...outlines, ...fills.slice(bands.length)];
  }
}

function sidesOf({ left, top, width, height }: Box): [number, number, number, number] {
  return [left, top, width, height];
}
