import plasmaUrl from '../../build/wasm/plasma.wasm?url';

export const compilePlasma = (): Promise<WebAssembly.Module> =>
  WebAssembly.compileStreaming(fetch(plasmaUrl));

/** By the wall clock, since a browser has no other. */
export function msOf(work: () => unknown): number {
  const start = performance.now();
  work();
  return performance.now() - start;
}
