import dataUrl from '../../build/wasm/field.wasm?inline';
import { WasmField } from './field';

/** For Node, whose bundles carry the module inside them. */
export async function loadInlineField(): Promise<WasmField> {
  return new WasmField(await WebAssembly.compile(await (await fetch(dataUrl)).arrayBuffer()));
}
