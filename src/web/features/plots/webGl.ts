import { describeWebGl, type Adapter } from '../../../render/adapter';

let known: Adapter | null | undefined;

/** What draws WebGL 2, which deck.gl needs; null if nothing does. */
export function webGlAdapter(): Adapter | null {
  if (known !== undefined) return known;
  const gl = document.createElement('canvas').getContext('webgl2');
  if (!gl) return (known = null);
  known = describeWebGl(gl);
  gl.getExtension('WEBGL_lose_context')?.loseContext();
  return known;
}

export function hasWebGl(): boolean {
  return webGlAdapter() !== null;
}
