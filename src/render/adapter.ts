import { SOFTWARE_RENDERER, type Adapter } from '../model/platform/benchmark';

export type { Adapter };

/** Shaders on the GPU; or WebAssembly and a 2D canvas, which are the faster where WebGL is only emulated. */
export type DrawingPath = 'gpu' | 'fallback';

export function describeWebGl(gl: WebGLRenderingContext | WebGL2RenderingContext): Adapter {
  const name = String(
    gl.getParameter(gl.getExtension('WEBGL_debug_renderer_info')?.UNMASKED_RENDERER_WEBGL ?? gl.RENDERER),
  );
  return { name, isSoftware: SOFTWARE_RENDERER.test(name) };
}

export function pathFor(adapter: Adapter | null): DrawingPath {
  return adapter && !adapter.isSoftware ? 'gpu' : 'fallback';
}
