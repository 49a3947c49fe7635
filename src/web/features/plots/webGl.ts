import { SOFTWARE_RENDERER, type Adapter } from '../../../model/platform/benchmark';

let known: Adapter | null | undefined;

/** What draws WebGL 2, which deck.gl needs; null if nothing does. */
export function webGlAdapter(): Adapter | null {
  if (known !== undefined) return known;
  const gl = document.createElement('canvas').getContext('webgl2');
  if (!gl) return (known = null);
  const name = String(
    gl.getParameter(gl.getExtension('WEBGL_debug_renderer_info')?.UNMASKED_RENDERER_WEBGL ?? gl.RENDERER),
  );
  gl.getExtension('WEBGL_lose_context')?.loseContext();
  return (known = { name, isSoftware: SOFTWARE_RENDERER.test(name) });
}

export function hasWebGl(): boolean {
  return webGlAdapter() !== null;
}
