import dataUrl from '../../build/wasm/contour.wasm?inline';
import { Contourer, type ContourModule } from './contour';

/** For Node, whose bundles carry the module inside them. */
export async function loadInlineContourer(): Promise<Contourer> {
  const bytes = await (await fetch(dataUrl)).arrayBuffer();
  const { instance } = await WebAssembly.instantiate(bytes);
  return new Contourer(instance.exports as unknown as ContourModule);
}
