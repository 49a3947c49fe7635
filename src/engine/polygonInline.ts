import dataUrl from '../../build/wasm/polygon.wasm?inline';
import type { PolygonModule } from './polygon';

/** For Node, whose bundles carry the module inside them. */
export async function loadInlinePolygonModule(): Promise<PolygonModule> {
  const { instance } = await WebAssembly.instantiate(await (await fetch(dataUrl)).arrayBuffer());
  return instance.exports as unknown as PolygonModule;
}
