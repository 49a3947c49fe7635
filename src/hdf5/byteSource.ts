/** Random access to one file's bytes. It is synchronous because the HDF5 library is. */
export interface ByteSource {
  size: number;
  /** Fills `target` from `position` on and returns the count, which is smaller only at the end of the file. */
  read(target: Uint8Array, position: number): number;
}

export function readBytes(source: ByteSource, position: number, length: number): Uint8Array {
  const bytes = new Uint8Array(length);
  return bytes.subarray(0, source.read(bytes, position));
}

export function bytesSource(bytes: Uint8Array): ByteSource {
  return {
    size: bytes.length,
    read(target, position) {
      const part = bytes.subarray(position, position + target.length);
      target.set(part);
      return part.length;
    },
  };
}
