// regl compiles its commands with `new Function`, which the server allows only in a script named render*.
import { expose, transfer } from 'comlink';
import { Contourer, type ContourModule } from '../src/engine/contour';
import { FastestContourer } from '../src/engine/contourChoice';
import { GpuContourer } from '../src/engine/contourGpu';
import { isSoftware } from '../src/engine/fieldGpu';
import type { ImageSettings, ImageTexts } from '../src/graphs/imagePreset';
import type { Point } from '../src/model/geometry/curves';
import { Columns, type Numbers } from '../src/render/columns';
import type { FieldDescription, PlotView, SentPlot, Surface } from '../src/render/description';
import { loadFonts } from '../src/render/fonts';
import { encodeImage } from '../src/render/imageFile';
import { layOutImage } from '../src/render/imageLayout';
import { Layout } from '../src/render/layout';
import { createTextMeasure } from '../src/render/paint';
import type { Readout } from '../src/render/readout';
import { Renderer, type DrawnLayers, type DrawnPlot } from '../src/render/renderer';
import { SharedGl } from '../src/render/sharedGl';

async function openGpu(): Promise<GpuContourer | null> {
  const adapter = await navigator.gpu?.requestAdapter();
  return adapter && !isSoftware(adapter) ? GpuContourer.on(adapter) : null;
}

const columns = new Columns();
// A static import would delay `expose` past the first message, which would then be lost.
const loading = Promise.all([
  import('../build/wasm/contour.wasm'),
  loadFonts((self as unknown as { fonts: FontFaceSet }).fonts),
]);
const gl = new SharedGl();
const ready = loading.then(([wasm]) => {
  const layout = new Layout(new FastestContourer(new Contourer(wasm as ContourModule), openGpu));
  const textWidth = createTextMeasure();
  return { layout, textWidth, renderer: new Renderer(gl, layout, textWidth) };
});

// Columns are read before any wait, since a later message may drop them.
const api = {
  async drawPlot(card: string, sent: SentPlot, view: PlotView | null, surface: Surface): Promise<DrawnPlot> {
    const plot = columns.read(sent);
    const drawn = await (await ready).renderer.drawPlot(card, plot, view, surface);
    return transfer(drawn, [drawn.bitmap]);
  },
  async drawLayers(
    card: string,
    sent: SentPlot,
    view: PlotView | null,
    surface: Surface,
  ): Promise<DrawnLayers> {
    const plot = columns.read(sent);
    const drawn = await (await ready).renderer.drawLayers(card, plot, view, surface);
    return transfer(drawn, drawn.ground ? [drawn.bitmap, drawn.ground] : [drawn.bitmap]);
  },
  async drawField(field: FieldDescription, width: number, height: number): Promise<ImageBitmap | null> {
    const bitmap = (await ready).renderer.drawField(field, width, height);
    return bitmap && transfer(bitmap, [bitmap]);
  },
  async exportImage(
    sent: SentPlot,
    view: PlotView | null,
    settings: ImageSettings,
    texts: ImageTexts,
  ): Promise<Blob> {
    const plot = columns.read(sent);
    const { layout, textWidth } = await ready;
    return encodeImage(await layOutImage({ plot, view, settings, texts }, layout, textWidth), settings);
  },
  async readAt(card: string, pointer: Point): Promise<Readout | null> {
    return (await ready).renderer.readAt(card, pointer);
  },
  async forget(card: string): Promise<void> {
    (await ready).renderer.forget(card);
  },
  hasWebGl: (): boolean => gl.current() !== null,
  appendRows(names: readonly string[], rows: Float64Array): void {
    columns.appendRows(names, rows);
  },
  writeColumn(name: string, length: number, offset: number, piece: Numbers): void {
    columns.write(name, length, offset, piece);
  },
  dropColumns(prefix: string): void {
    columns.dropWithPrefix(prefix);
  },
};

export type RenderWorker = typeof api;
expose(api);
