import createRegl from 'regl';
import { joinLines } from '../model/geometry/polylines';
import { describeWebGl, type Adapter } from './adapter';
import type { Box } from './description';
import { NO_MAP, type Dots, type ShadedMap, type Stroke } from './marks';
import { createLineDrawer } from './reglLines';
import { createMapDrawer } from './reglMap';

/** What regl draws of a plot, from the bottom up. */
export interface GlJob {
  maps: readonly ShadedMap[];
  lines: readonly (Stroke | Dots)[];
  /** The part of the plot to draw. */
  area: Box;
  pixelRatio: number;
}

export interface Gl {
  /** Of a texture [px]. */
  largestSide: number;
  /** A canvas on the GPU, for putting a picture together. It is lost, and replaced, with the context. */
  painter: OffscreenCanvasRenderingContext2D;
  isLost(): boolean;
  /** Draws each job at its place, in pixels from the top left. The picture stays on the GPU. It throws on failure. */
  render(width: number, height: number, jobs: readonly (GlJob & { place: Box })[]): ImageBitmap;
}

/** A driver that is being reset refuses new contexts for a while [ms]. */
const RETRY_AFTER = 2000;
/** A GPU that fails more often than this is left alone. */
const MOST_LOSSES = 5;
const ATTRIBUTES = { antialias: false, depth: false };

/** The one WebGL context for every card, since a browser keeps only sixteen. It is replaced when lost. */
export class SharedGl {
  /** Null without WebGL. */
  readonly adapter: Adapter | null;
  private spare = newContext();
  private gl: Gl | null = null;
  private retryAt = 0;
  private losses = 0;

  /** @param onLost hears that the pictures which were on the GPU may be gone */
  constructor(private readonly onLost: () => void) {
    this.adapter = this.spare && describeWebGl(this.spare);
  }

  /** Null while there is no WebGL that can draw. The first call compiles the shaders. */
  current(): Gl | null {
    if (this.gl?.isLost()) [this.gl, this.retryAt] = [null, ++this.losses < MOST_LOSSES ? 0 : Infinity];
    if (this.adapter && !this.gl && performance.now() >= this.retryAt) {
      const context = this.spare ?? newContext();
      this.spare = null;
      context?.canvas.addEventListener('webglcontextlost', this.onLost);
      this.gl = context && open(context);
      this.retryAt = performance.now() + RETRY_AFTER;
    }
    return this.gl;
  }
}

/** regl refuses float textures on WebGL 2. */
function newContext(): WebGLRenderingContext | null {
  return new OffscreenCanvas(1, 1).getContext('webgl', ATTRIBUTES);
}

function open(context: WebGLRenderingContext): Gl | null {
  try {
    const gl = createGl(context);
    warm(gl);
    return gl;
  } catch {
    // A driver that lacks float textures, or cannot compile the shaders, is as good as none.
    return null;
  }
}

function createGl(context: WebGLRenderingContext): Gl {
  const canvas = context.canvas as OffscreenCanvas;
  const regl = createRegl({ gl: context, extensions: ['OES_texture_float'] });
  const [drawMap, drawLines] = [createMapDrawer(regl), createLineDrawer(regl)];
  type Props = { box: { x: number; y: number; width: number; height: number } };
  const box = regl.prop<Props, 'box'>('box');
  const within = regl<object, object, Props>({
    viewport: box,
    // A dot at the edge would otherwise reach into its neighbour's place.
    scissor: { enable: true, box },
    blend: { enable: true, func: { src: 'one', dst: 'one minus src alpha' } },
    depth: { enable: false },
  });
  // Without that option, a browser may move the canvas to main memory.
  const painter = new OffscreenCanvas(1, 1).getContext('2d', { willReadFrequently: false })!;
  return {
    largestSide: regl.limits.maxTextureSize,
    painter,
    isLost: () => context.isContextLost(),
    render(width, height, jobs) {
      if (canvas.width !== width) canvas.width = width;
      if (canvas.height !== height) canvas.height = height;
      regl.poll();
      regl.clear({ color: [0, 0, 0, 0] });
      for (const { place, maps, lines, area, pixelRatio } of jobs) {
        const y = height - place.top - place.height;
        within({ box: { x: place.left, y, width: place.width, height: place.height } }, () => {
          maps.forEach((map) => drawMap(map));
          drawLines(lines, area, pixelRatio);
        });
      }
      // A lost context has no buffer, and a GPU that is short of memory gives a smaller one.
      if (context.drawingBufferWidth !== width || context.drawingBufferHeight !== height)
        throw new Error(`WebGL could not draw ${width} × ${height} pixels.`);
      return canvas.transferToImageBitmap();
    },
  };
}

/** Drivers finish compiling a shader at its first draw, which should not be the user's first frame. */
function warm(gl: Gl): void {
  const colour = [0, 0, 0] as const;
  const area = { left: 0, top: 0, width: 1, height: 1 };
  const lines: GlJob['lines'] = [
    { kind: 'stroke', lines: joinLines([[0, 0, 1, 1]]), colour, width: 1 },
    { kind: 'dots', points: new Float32Array(2), colour, size: 1 },
  ];
  gl.render(1, 1, [{ maps: [NO_MAP], lines, area, place: area, pixelRatio: 1 }]).close();
}
