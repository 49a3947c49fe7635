// regl compiles its commands with `new Function`, which the server allows only in a script named render*.
import { expose, transfer } from 'comlink';
import type { FieldDescription, PlotDescription, Surface } from '../src/render/description';
import { loadFonts } from '../src/render/fonts';
import { Renderer, type DrawnPlot } from '../src/render/renderer';

const renderer = new Renderer();
const fonts = loadFonts((self as unknown as { fonts: FontFaceSet }).fonts);

const api = {
  async drawPlot(plot: PlotDescription, surface: Surface): Promise<DrawnPlot> {
    await fonts;
    const drawn = renderer.drawPlot(plot, surface);
    return transfer(drawn, [drawn.bitmap]);
  },
  drawField(field: FieldDescription, width: number, height: number): ImageBitmap | null {
    const bitmap = renderer.drawField(field, width, height);
    return bitmap && transfer(bitmap, [bitmap]);
  },
  appendRows(names: readonly string[], rows: Float64Array): void {
    renderer.columns.appendRows(names, rows);
  },
  dropColumns(prefix: string): void {
    renderer.columns.dropWithPrefix(prefix);
  },
};

export type RenderWorker = typeof api;
expose(api);
