import { closeSync, readFileSync, readSync } from 'node:fs';
import { HEAD_BYTES, looksLikeGeqdsk } from '../formats/geqdsk/head';
import { checkGeqdskSize } from '../formats/geqdsk/parse';
import { openOrdinaryFile } from './files';

/** The text of a G-EQDSK file; nothing for any other. */
export function geqdskText(path: string): string | undefined {
  const { descriptor, size } = openOrdinaryFile(path);
  try {
    const head = Buffer.alloc(HEAD_BYTES);
    readSync(descriptor, head, 0, HEAD_BYTES, 0);
    if (!looksLikeGeqdsk(head.toString())) return undefined;
    checkGeqdskSize(size, path);
    return readFileSync(descriptor, 'utf8');
  } finally {
    closeSync(descriptor);
  }
}
