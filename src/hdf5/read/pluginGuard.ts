// On a damaged chunk, the Zstandard plugin returns its error code as a length and the LZF plugin returns too few
// bytes. The library takes either for success and fills the gap with stale memory. h5wasm offers no way to check
// a filter's result, so each plugin's filter function is wrapped as the plugin is loaded.

/** flags, number of parameters, parameters, input length, buffer length, buffer → output length, or 0. */
type Filter = (...words: number[]) => number;

/** Whether the filter of this identifier can rightly have unpacked this many bytes. */
export type LengthCheck = (filterId: number, bytes: number) => boolean;

interface PluginImports {
  env: { memory: WebAssembly.Memory; __indirect_function_table: WebAssembly.Table };
}

/** In H5Z_class2_t. */
const [ID_AT, FILTER_AT] = [4, 28];
const I32 = 0x7f;

/** A table takes only WebAssembly functions: this module exports as `f` the `Filter` that it imports as `m.f`. */
const ADAPTER = Uint8Array.from(
  [
    [0x00, 0x61, 0x73, 0x6d, 1, 0, 0, 0],
    [1, 11, 1, 0x60, 6, I32, I32, I32, I32, I32, I32, 1, I32],
    [2, 7, 1, 1, 0x6d, 1, 0x66, 0, 0],
    [7, 5, 1, 1, 0x66, 0, 0],
  ].flat(),
);

const { Instance } = WebAssembly;
let activeCheck: LengthCheck | undefined;

function wrapFilter(description: number, { env }: PluginImports): void {
  const memory = new DataView(env.memory.buffer);
  const [id, slot] = [ID_AT, FILTER_AT].map((at) => memory.getUint32(description + at, true));
  const filter: Filter = env.__indirect_function_table.get(slot);
  const checked: Filter = (...words) => {
    const bytes = filter(...words);
    return bytes > 0 && (activeCheck?.(id, bytes) ?? true) ? bytes : 0;
  };
  const adapter = new Instance(new WebAssembly.Module(ADAPTER), { m: { f: checked } });
  env.__indirect_function_table.set(slot, adapter.exports.f);
}

function GuardedInstance(module: WebAssembly.Module, imports: WebAssembly.Imports): WebAssembly.Instance {
  const instance = new Instance(module, imports);
  const { H5PLget_plugin_info: describe, __wasm_apply_data_relocs: relocate } = instance.exports;
  if (typeof describe !== 'function' || typeof relocate !== 'function') return instance;
  // The description's pointers hold only once the loader has relocated them.
  const relocateAndWrap = (): void => {
    relocate();
    wrapFilter(describe(), imports as unknown as PluginImports);
  };
  return { exports: { ...instance.exports, __wasm_apply_data_relocs: relocateAndWrap } };
}

/** Does a read, during which the library may load plugins. A result that `check` rejects fails the read. */
export function withGuardedPlugins<Result>(check: LengthCheck, read: () => Result): Result {
  activeCheck = check;
  WebAssembly.Instance = GuardedInstance as unknown as typeof Instance;
  try {
    return read();
  } finally {
    WebAssembly.Instance = Instance;
    activeCheck = undefined;
  }
}
