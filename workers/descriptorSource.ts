// Node only.
import { readSync } from 'node:fs';
import type { ByteSource } from '../src/hdf5/openDataFile';

/** A file that the host has opened, and will close. */
export interface OpenedFile {
  descriptor: number;
  size: number;
}

export const descriptorSource = ({ descriptor, size }: OpenedFile): ByteSource => ({
  size,
  read: (target, position) => readSync(descriptor, target, 0, target.length, position),
});
