import type { PlotDescription } from '../../../render/description';
import type { DrawnPlot, Order } from '../../../render/renderer';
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
  async draw(
    plot: PlotDescription,
    order: Pick<Order, 'view' | 'surface' | 'path'>,
    stage?: Stage | null,
  ): Promise<Pick<DrawnPlot, 'area' | 'path'> | null> {
    const before = this.sending;
    const own = sendPlot(plot);
    this.sending = null;
    let drawn;
    try {
      const sent = await own.plot;
      if (this.isDisposed) return null;
      drawn = await renderWorker().draw(sent, { ...order, card: this.card, isStaged: Boolean(stage) });
    } finally {
      // Until now the read-out used the old arrays, and the worker the new ones.
      before?.release();
      this.sending = own;
      if (this.isDisposed) this.dispose();
    }
    const { bitmap, area, path, layers, fieldOfMap } = drawn;
    if (this.isDisposed) {
      bitmap.close();
      layers?.polygons?.close();
      return null;
    }
    const { surface } = order;
    const { canvas } = this;
    if (canvas.width !== bitmap.width) canvas.width = bitmap.width;
    if (canvas.height !== bitmap.height) canvas.height = bitmap.height;
    canvas.style.width = `${surface.width}px`;
    canvas.style.height = `${surface.height}px`;
    canvas.getContext('bitmaprenderer')!.transferFromImageBitmap(bitmap);
    [...(layers?.bands ?? []), ...(layers?.isolines ?? [])].forEach((map, i) => {
      map.values = plot.fields![fieldOfMap[i]]?.grid.values ?? map.values;
    });
    stage?.show(layers ? { ...layers, area } : null, surface);
    return { area, path };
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
