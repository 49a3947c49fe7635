import { expect, test } from 'vitest';
import { bytesSource } from '../byteSource';
import { readHeaderFacts } from './objectHeader';

const ADDRESSING = { base: 0, addressBytes: 8, lengthBytes: 8 };

/** A header of version 1 whose only message continues it at `next`, and at byte 40 a message of this type. */
function header(next: number, type: number) {
  const bytes = Buffer.alloc(64);
  bytes.set([1, 0, 2, 0, 1, 0, 0, 0, 24]);
  bytes.set([0x10, 0, 16], 16);
  bytes.set([next, 0, 0, 0, 0, 0, 0, 0, 24], 24);
  bytes.set([type, 0, 16], 40);
  return bytesSource(bytes);
}

test('raw storage in other files is found, also in a continuation', () => {
  expect(readHeaderFacts(header(40, 0x07), ADDRESSING, 0).hasExternalStorage).toBe(true);
  expect(readHeaderFacts(header(40, 0x00), ADDRESSING, 0).hasExternalStorage).toBe(false);
});

test.each([16, 60])('a continuation at byte %d, in a circle or past the end, is an error', (next) => {
  expect(() => readHeaderFacts(header(next, 0x00), ADDRESSING, 0)).toThrow('Bad object header');
});
