import h5wasm, { Dataset } from 'h5wasm/node';

await h5wasm.ready;

/** The bytes of every dataset, so that a comparison tells −0 from 0 and finds NaN equal to itself. */
export function datasets(path: string) {
  const file = new h5wasm.File(path, 'r');
  const found = new Map<string, Buffer>();
  for (const name of file.paths()) {
    const entry = file.get(name);
    if (!(entry instanceof Dataset)) continue;
    const { value } = entry;
    const isArray = ArrayBuffer.isView(value);
    found.set(
      name,
      isArray ? Buffer.from(value.buffer, value.byteOffset, value.byteLength) : Buffer.from(String(value)),
    );
  }
  file.close();
  return found;
}
