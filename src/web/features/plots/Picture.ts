import type { Box, PlotDescription } from '../../../render/description';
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

  /** Lies over the area, once the GPU has drawn it. */
  private dataCanvas?: HTMLCanvasElement;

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
    const { bitmap, data, area, path, layers, fieldOfMap } = drawn;
    if (this.isDisposed) {
      for (const each of [bitmap, data, layers?.polygons]) each?.close();
      return null;
    }
    const { surface } = order;
    if (bitmap) present(this.canvas, bitmap, { ...surface, left: 0, top: 0 });
    if (data) {
      if (!this.dataCanvas) this.canvas.after((this.dataCanvas = document.createElement('canvas')));
      present(this.dataCanvas, data, area);
    } else this.removeData();
    [...(layers?.bands ?? []), ...(layers?.isolines ?? [])].forEach((map, i) => {
      map.values = plot.fields![fieldOfMap[i]]?.grid.values ?? map.values;
    });
    stage?.show(layers ? { ...layers, area } : null, surface);
    return { area, path };
  }

  dispose(): void {
    this.isDisposed = true;
    this.removeData();
    this.sending?.release();
    this.sending = null;
    renderWorker()
      .forget(this.card)
      .catch(() => {});
  }

  private removeData(): void {
    this.dataCanvas?.remove();
    this.dataCanvas = undefined;
  }
}

function present(canvas: HTMLCanvasElement, bitmap: ImageBitmap, box: Box): void {
  if (canvas.width !== bitmap.width) canvas.width = bitmap.width;
  if (canvas.height !== bitmap.height) canvas.height = bitmap.height;
  canvas.style.position = 'absolute';
  for (const side of ['left', 'top', 'width', 'height'] as const) canvas.style[side] = `${box[side]}px`;
  canvas.getContext('bitmaprenderer')!.transferFromImageBitmap(bitmap);
}
