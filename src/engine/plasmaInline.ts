import dataUrl from '../../build/wasm/plasma.wasm?inline';

/** For Node, whose bundles carry the module inside them. */
export function compileInlinePlasma(): Promise<WebAssembly.Module> {
  return WebAssembly.compile(Buffer.from(dataUrl.slice(dataUrl.indexOf(',') + 1), 'base64'));
}
