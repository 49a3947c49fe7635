// regl compiles its commands with `new Function`, which the server allows only in a script named render*.
import { expose, transfer } from 'comlink';
import { compact } from 'es-toolkit';
import { Contourer, type ContourModule } from '../src/engine/contour';
import type { ImageSettings, ImageTexts } from '../src/graphs/imagePreset';
import type { Point } from '../src/model/geometry/curves';
import { pathFor, type Adapter } from '../src/render/adapter';
import { Columns, type Numbers } from '../src/render/columns';
import type { PlotView, SentPlot } from '../src/render/description';
import { loadFonts } from '../src/render/fonts';
import { encodeImage } from '../src/render/imageFile';
import { layOutImage } from '../src/render/imageLayout';
import { Layout } from '../src/render/layout';
import { createTextMeasure } from '../src/render/paint';
import type { Readout } from '../src/render/readout';
import { Renderer, type DrawnPlot, type Order } from '../src/render/renderer';
import { SharedGl } from '../src/render/sharedGl';

const columns = new Columns();
// A static import would delay `expose` past the first message, which would then be lost.
const loading = Promise.all([
  import('../build/wasm/contour.wasm'),
  loadFonts((self as unknown as { fonts: FontFaceSet }).fonts),
]);
const losses = new EventTarget();
const gl = new SharedGl(() => losses.dispatchEvent(new Event('loss')));
// The shaders compile while the rest loads.
if (pathFor(gl.adapter) === 'gpu') gl.current();
const ready = loading.then(([wasm]) => {
  const layout = new Layout(new Contourer(wasm as ContourModule));
  const textWidth = createTextMeasure();
  return { layout, textWidth, renderer: new Renderer(gl, layout, textWidth) };
});

// Columns are read before any wait, since a later message may drop them.
const api = {
  /** The page has its fields' values, so a layer's map comes back with none, and the number of its field. */
  async draw(sent: SentPlot, order: Order): Promise<DrawnPlot & { fieldOfMap: number[] }> {
    const plot = columns.read(sent);
    const drawn = await (await ready).renderer.draw(plot, order);
    const { bands = [], isolines = [], polygons } = drawn.layers ?? {};
    const fieldOfMap = [...bands, ...isolines].map((map) => {
      const field = sent.fields!.findIndex(({ grid }) => columns.numbers(grid.values) === map.values);
      if (field >= 0) map.values = new Float32Array(0);
      return field;
    });
    return transfer({ ...drawn, fieldOfMap }, compact([drawn.bitmap, drawn.data, polygons]));
  },
  /** Resolves when the GPU next loses its context, and perhaps the pictures that it held. */
  nextLoss: (): Promise<void> =>
    new Promise((resolve) => losses.addEventListener('loss', () => resolve(), { once: true })),
  async exportImage(
    sent: SentPlot,
    view: PlotView | null,
    settings: ImageSettings,
    texts: ImageTexts,
  ): Promise<Blob> {
    const plot = columns.read(sent);
    const { layout, textWidth } = await ready;
    return encodeImage(layOutImage({ plot, view, settings, texts }, layout, textWidth), settings);
  },
  async readAt(card: string, pointer: Point): Promise<Readout | null> {
    return (await ready).renderer.readAt(card, pointer);
  },
  async forget(card: string): Promise<void> {
    (await ready).renderer.forget(card);
  },
  adapter: (): Adapter | null => gl.adapter,
  appendRows(names: readonly string[], rows: Float64Array): void {
    columns.appendRows(names, rows);
  },
  writeColumn(name: string, length: number, offset: number, piece: Numbers): void {
    columns.write(name, length, offset, piece);
  },
  /** Drops a column that nothing reads any more, and hands back its memory to be filled again. */
  returnColumn(name: string): ArrayBuffer | undefined {
    const buffer = columns.take(name)?.buffer as ArrayBuffer | undefined;
    return buffer && transfer(buffer, [buffer]);
  },
  dropColumns(prefix: string): void {
    columns.dropWithPrefix(prefix);
  },
};

export type RenderWorker = typeof api;
expose(api);
