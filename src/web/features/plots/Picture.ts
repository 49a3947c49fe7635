import type { PlotArea, PlotDescription, PlotView, Surface } from '../../../render/description';
import type { Stage } from '../../../render/stage';
import { sendPlot, type Sending } from './sendPlot';
import { renderWorker } from './workers';

let nextCard = 0;

/** A canvas that the render worker draws plots for, one at a time. The old picture stays until the new arrives. */
export class Picture {
  /** Its name in the worker. */
  readonly card = `card ${nextCard++}`;
  private sending: Sending | null = null;
  private isDisposed = false;

  constructor(private readonly canvas: HTMLCanvasElement) {}

  /** With a stage, the canvas shows only the frame. Null if it was disposed of meanwhile. */
  async draw(plot: PlotDescription, view: PlotView | null, surface: Surface, stage?: Stage | null): Promise<PlotArea | null> {
    const before = this.sending;
    this.sending = sendPlot(plot);
    before?.release();
    const sent = await this.sending.plot;
    if (this.isDisposed) return null;
    const layers = stage && (await renderWorker().drawLayers(this.card, sent, view, surface));
    const { bitmap, area } = layers ?? (await renderWorker().drawPlot(this.card, sent, view, surface));
    if (this.isDisposed) {
      bitmap.close();
      this.dispose();
      return null;
    }
    const { canvas } = this;
    if (canvas.width !== bitmap.width) canvas.width = bitmap.width;
    if (canvas.height !== bitmap.height) canvas.height = bitmap.height;
    canvas.style.width = `${surface.width}px`;
    canvas.style.height = `${surface.height}px`;
    canvas.getContext('bitmaprenderer')!.transferFromImageBitmap(bitmap);
    if (layers) stage.show(layers, surface);
    return area;
  }

  dispose(): void {
    this.isDisposed = true;
    this.sending?.release();
    this.sending = null;
    renderWorker()
      .forget(this.card)
      .catch(() => {});
  }
}
