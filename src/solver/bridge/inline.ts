import dataUrl from '../../../build/wasm/plasma.wasm?inline';

/** For bundles that carry the module inside them: Node's, and the library. */
export function compileInlinePlasma(): Promise<WebAssembly.Module> {
  const text = atob(dataUrl.slice(dataUrl.indexOf(',') + 1));
  const bytes = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
  return WebAssembly.compile(bytes);
}
