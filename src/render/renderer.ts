import type { Point } from '../model/geometry/curves';
import { pathFor, type DrawingPath } from './adapter';
import { CanvasPath } from './canvasPath';
import type { ReadPlot } from './columns';
import type { Palette, PlotArea, PlotView, Surface } from './description';
import type { Detail } from './fieldMarks';
import { screenLook } from './frame';
import { GpuPath } from './gpuPath';
import type { Layout } from './layout';
import type { Figure, Look } from './marks';
import { readAt, type Readout } from './readout';
import type { SharedGl } from './sharedGl';

export interface Order {
  card: string;
  view: PlotView | null;
  surface: Surface;
  /** The one that suits the adapter, unless given. */
  path?: DrawingPath;
  /** Asks for layers, where the GPU can be used. */
  isStaged?: boolean;
}

/** For deck.gl to put together. */
export interface Layers extends Pick<Figure, 'bands' | 'isolines' | 'lines'> {
  /** What is filled in the area, above the bands. */
  polygons: ImageBitmap | null;
}

export interface DrawnPlot {
  /** The whole plot from the fallback. From the GPU it is the frame, or null if that is as it was. */
  bitmap: ImageBitmap | null;
  /** What lies in the area, from the GPU. */
  data?: ImageBitmap;
  layers?: Layers;
  area: PlotArea;
  path: DrawingPath;
}

/** The points of isolines that a frame can have and still play. */
const MOST_POINTS = 80_000;

/** Draws every card on the screen. It needs no document. */
export class Renderer {
  private readonly fallback: CanvasPath;
  private gpu?: GpuPath;
  /** What each card last showed, for its read-out. */
  private readonly shown = new Map<string, { plot: ReadPlot; area: PlotArea; palette: Palette }>();

  constructor(
    private readonly gl: SharedGl,
    private readonly layout: Layout,
    private readonly textWidth: Look['textWidth'],
  ) {
    this.fallback = new CanvasPath(layout.kernels);
  }

  async draw(plot: ReadPlot, order: Order): Promise<DrawnPlot> {
    const drawn = await this.drawOnGpu(plot, order);
    if (drawn) return drawn;
    this.gpu?.forget(order.card);
    const figure = this.layOut(plot, order, { shades: 'noise' });
    return { bitmap: this.fallback.paint(figure, order.surface), area: figure.area, path: 'fallback' };
  }

  readAt(card: string, pointer: Point): Readout | null {
    const shown = this.shown.get(card);
    return shown ? readAt(shown.plot, shown.area, pointer, this.layout.traces, shown.palette) : null;
  }

  forget(card: string): void {
    this.shown.delete(card);
    this.gpu?.forget(card);
  }

  private async drawOnGpu(plot: ReadPlot, order: Order): Promise<DrawnPlot | null> {
    const { surface, path = pathFor(this.gl.adapter) } = order;
    const gl = path === 'gpu' && this.gl.current();
    if (!gl) return null;
    const gpu = this.gpu?.gl === gl ? this.gpu : (this.gpu = new GpuPath(gl));
    const figure = this.layOut(plot, order, { shades: 'all', largestSide: gl.largestSide });
    const { area, frame, bands, fills, isolines, lines } = figure;
    const polygons = (): ImageBitmap | null =>
      fills.length > 0 ? gpu.paintPolygons(figure, surface.pixelRatio) : null;
    try {
      const content = order.isStaged
        ? { layers: { bands, polygons: polygons(), isolines, lines } }
        : { data: await gpu.paintData(figure, surface.pixelRatio) };
      return { ...content, bitmap: gpu.paintFrame(order.card, frame, surface), area, path };
    } catch {
      // Such as for a lost context, or for want of the GPU's memory.
      return null;
    }
  }

  private layOut(plot: ReadPlot, { card, view, surface }: Order, detail: Omit<Detail, 'mostPoints'>): Figure {
    const look = screenLook(surface, this.textWidth, plot.grid ?? true);
    const box = { left: 0, top: 0, width: surface.width, height: surface.height };
    const figure = this.layout.figure(plot, view, box, look, { ...detail, mostPoints: MOST_POINTS });
    this.shown.set(card, { plot, area: figure.area, palette: surface.palette });
    return figure;
  }
}
