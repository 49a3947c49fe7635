import createRegl, { type Regl } from 'regl';
import { Columns } from './columns';
import type { FieldDescription, PlotArea, PlotDescription, Surface } from './description';
import { layOutPlot } from './layout';
import { beginPainting, paintAxes, paintStrokes } from './paint';
import { createFieldDrawer, type DrawField } from './reglField';
import { createLineDrawer, type DrawLines } from './reglLines';

interface Gpu {
  canvas: OffscreenCanvas;
  gl: WebGLRenderingContext;
  regl: Regl;
  drawLines: DrawLines;
  drawField: DrawField | null;
}

export interface DrawnPlot {
  bitmap: ImageBitmap;
  area: PlotArea;
}

/** Draws every card with one WebGL context, since a browser keeps only sixteen. It needs no document. */
export class Renderer {
  readonly columns = new Columns();
  // Kept in main memory: otherwise each picture waits its turn in the GPU process for a new buffer.
  private readonly painter = new OffscreenCanvas(1, 1).getContext('2d', { willReadFrequently: true })!;
  private gpu = openGpu();

  drawPlot(plot: PlotDescription, surface: Surface): DrawnPlot {
    const { axes, strokes } = layOutPlot(plot, this.columns, surface);
    const { painter } = this;
    const { area } = axes;
    const { pixelRatio } = surface;
    beginPainting(painter, surface);
    paintAxes(painter, axes, surface);

    const [left, top, width, height] = [area.left, area.top, area.width, area.height].map((length) =>
      Math.max(1, Math.round(length * pixelRatio)),
    );
    const gpu = this.clearedGpu(width, height);
    if (gpu) {
      gpu.drawLines(strokes, [area.width, area.height], pixelRatio);
      painter.resetTransform();
      painter.drawImage(gpu.canvas, left, top);
    } else {
      paintStrokes(painter, strokes, area);
    }
    return { bitmap: painter.canvas.transferToImageBitmap(), area };
  }

  /** An image that spans the grid's first to last node, or null without float textures. */
  drawField(field: FieldDescription, width: number, height: number): ImageBitmap | null {
    const gpu = this.clearedGpu(width, height);
    if (!gpu?.drawField) return null;
    gpu.drawField(field);
    return gpu.canvas.transferToImageBitmap();
  }

  private clearedGpu(width: number, height: number): Gpu | null {
    if (this.gpu?.gl.isContextLost()) this.gpu = openGpu();
    if (!this.gpu) return null;
    const { canvas, regl } = this.gpu;
    if (canvas.width !== width) canvas.width = width;
    if (canvas.height !== height) canvas.height = height;
    regl.poll();
    regl.clear({ color: [0, 0, 0, 0] });
    return this.gpu;
  }
}

function openGpu(): Gpu | null {
  const canvas = new OffscreenCanvas(1, 1);
  // regl refuses float textures on WebGL 2.
  const gl = canvas.getContext('webgl', { antialias: false, depth: false });
  if (!gl) return null;
  const regl = createRegl({ gl, optionalExtensions: ['OES_texture_float'] });
  const drawField = regl.hasExtension('OES_texture_float') ? createFieldDrawer(regl) : null;
  const drawLines = createLineDrawer(regl);
  // Drivers finish compiling a shader at its first draw, which should not be the user's first frame.
  drawLines([{ points: [0, 0, 1, 1], colour: [0, 0, 0], width: 1, dashed: false }], [1, 1], 1);
  drawField?.({
    grid: { values: new Float32Array(4), x: [0, 1], y: [0, 1] },
    range: [0, 1],
    colourMap: 'viridis',
  });
  gl.flush();
  return { canvas, gl, regl, drawLines, drawField };
}
