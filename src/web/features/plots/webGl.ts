let available: boolean | undefined;

/** Whether the browser gives WebGL 2, which deck.gl needs. */
export function hasWebGl(): boolean {
  if (available === undefined) {
    const gl = document.createElement('canvas').getContext('webgl2');
    gl?.getExtension('WEBGL_lose_context')?.loseContext();
    available = gl !== null;
  }
  return available;
}
