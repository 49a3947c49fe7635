import createRegl, { type Regl } from 'regl';
import { joinLines } from '../model/geometry/polylines';
import { createFieldDrawer, type DrawField } from './reglField';
import { createLineDrawer, type DrawLines } from './reglLines';

export interface Gl {
  canvas: OffscreenCanvas;
  context: WebGLRenderingContext;
  regl: Regl;
  drawLines: DrawLines;
  /** Null without float textures. */
  drawField: DrawField | null;
}

/** A driver that is being reset refuses new contexts for a while [ms]. */
const RETRY_AFTER = 2000;

/** The one WebGL context for every card, since a browser keeps only sixteen. It is replaced when lost. */
export class SharedGl {
  private gl = open();
  private retryAt = Infinity;

  /** Null while there is no WebGL. */
  current(): Gl | null {
    if (this.gl ? this.gl.context.isContextLost() : performance.now() > this.retryAt) {
      this.gl = open();
      this.retryAt = performance.now() + RETRY_AFTER;
    }
    return this.gl;
  }

  /** Has `draw` fill a cleared canvas of this size. Null if that could not be done. */
  render(width: number, height: number, draw: (gl: Gl) => void): OffscreenCanvas | null {
    const gl = this.current();
    if (!gl) return null;
    const { canvas, context, regl } = gl;
    if (canvas.width !== width) canvas.width = width;
    if (canvas.height !== height) canvas.height = height;
    if (context.drawingBufferWidth !== width || context.drawingBufferHeight !== height) return null;
    try {
      regl.poll();
      regl.clear({ color: [0, 0, 0, 0] });
      draw(gl);
    } catch {
      // Such as for want of the GPU's memory. The caller has another way to draw.
      return null;
    }
    return context.isContextLost() ? null : canvas;
  }
}

function open(): Gl | null {
  const canvas = new OffscreenCanvas(1, 1);
  // regl refuses float textures on WebGL 2.
  const context = canvas.getContext('webgl', { antialias: false, depth: false });
  if (!context) return null;
  try {
    const regl = createRegl({ gl: context, optionalExtensions: ['OES_texture_float'] });
    const drawField = regl.hasExtension('OES_texture_float') ? createFieldDrawer(regl) : null;
    const gl = { canvas, context, regl, drawLines: createLineDrawer(regl), drawField };
    warm(gl);
    return gl;
  } catch {
    // A driver that cannot compile the shaders is as good as none.
    return null;
  }
}

/** Drivers finish compiling a shader at its first draw, which should not be the user's first frame. */
function warm({ context, drawLines, drawField }: Gl): void {
  const colour = [0, 0, 0] as const;
  const zero = new Float32Array(1);
  const area = { left: 0, top: 0, width: 1, height: 1 };
  const lines = joinLines([[0, 0, 1, 1]]);
  drawLines({ marks: [{ kind: 'stroke', lines, colour, width: 1 }], area, place: area, pixelRatio: 1 });
  drawField?.({
    values: new Float32Array(4),
    columns: 2,
    across: zero,
    up: zero,
    range: [0, 1],
    colours: [colour],
  });
  context.flush();
}
