// Bytes that hold JSON and arrays of numbers together: the JSON's length, the JSON, and each array on a multiple of 8.

type Numbers = Uint8Array | Float32Array | Float64Array;
const ARRAYS = { Uint8Array, Float32Array, Float64Array };

/** Stands in the JSON for an array. */
interface Placeholder {
  $array: keyof typeof ARRAYS;
  offset: number;
  bytes: number;
}

const padded = (bytes: number): number => Math.ceil(bytes / 8) * 8;

export function toBundle(content: object): Uint8Array<ArrayBuffer> {
  const arrays: [offset: number, array: Numbers][] = [];
  let size = 0;
  const json = JSON.stringify(content, (_, value: unknown) => {
    if (!ArrayBuffer.isView(value)) return value;
    const array = value as Numbers;
    const offset = size;
    arrays.push([offset, array]);
    size += padded(array.byteLength);
    return { $array: array[Symbol.toStringTag], offset, bytes: array.byteLength } satisfies Placeholder;
  });
  const text = new TextEncoder().encode(json);
  const start = padded(4 + text.length);
  const bytes = new Uint8Array(start + size);
  new DataView(bytes.buffer).setUint32(0, text.length, true);
  bytes.set(text, 4);
  for (const [offset, array] of arrays)
    bytes.set(new Uint8Array(array.buffer, array.byteOffset, array.byteLength), start + offset);
  return bytes;
}

/** Each array gets memory of its own. */
export function fromBundle<Content>(bytes: Uint8Array): Content {
  const length = new DataView(bytes.buffer, bytes.byteOffset, bytes.length).getUint32(0, true);
  const start = padded(4 + length);
  return JSON.parse(
    new TextDecoder().decode(bytes.subarray(4, 4 + length)),
    (_, value: Placeholder | null) => {
      if (!value?.$array) return value;
      const own = new Uint8Array(bytes.subarray(start + value.offset, start + value.offset + value.bytes));
      if (own.length !== value.bytes) throw new RangeError('The bytes are cut short.');
      return new ARRAYS[value.$array](own.buffer);
    },
  );
}
