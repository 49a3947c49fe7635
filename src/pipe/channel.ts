// Messages on standard input and output: a length, a kind, and that many bytes. python/separatrix/_child.py is the
// other end. Reads block, since waking the event loop would cost more than a step's whole exchange.
import { readSync, writeSync } from 'node:fs';

export const Kind = { call: 0, step: 1, progress: 2, error: 3, echo: 4 } as const;
export const HEADER_BYTES = 8;

const [INPUT, OUTPUT] = [0, 1];

/** Memory that is used again for each message, and grows to the largest. */
export class Scratch {
  private bytes = new Uint8Array(1 << 16);

  /** It keeps its content. */
  atLeast(length: number): Uint8Array<ArrayBuffer> {
    if (length <= this.bytes.length) return this.bytes;
    const larger = new Uint8Array(2 * length);
    larger.set(this.bytes);
    return (this.bytes = larger);
  }
}

const incoming = new Scratch();
/** Bytes that have come, and those of them that belong to the message given last. */
let [held, used] = [0, 0];

function fill(length: number): Uint8Array<ArrayBuffer> {
  const bytes = incoming.atLeast(length);
  while (held < length) {
    const count = readSync(INPUT, bytes, held, bytes.length - held, null);
    // The parent has closed the pipe, or has died.
    if (count === 0) process.exit(0);
    held += count;
  }
  return bytes;
}

/** The body is valid until the next call, and begins on a multiple of 8. */
export function receive(): { kind: number; body: Uint8Array<ArrayBuffer> } {
  incoming.atLeast(0).copyWithin(0, used, held);
  held -= used;
  const [length, kind] = new Uint32Array(fill(HEADER_BYTES).buffer, 0, 2);
  used = HEADER_BYTES + length;
  return { kind, body: fill(used).subarray(HEADER_BYTES, used) };
}

/** @param message its body, after room for the header */
export function sendInPlace(kind: number, message: Uint8Array): void {
  new Uint32Array(message.buffer, 0, 2).set([message.length - HEADER_BYTES, kind]);
  try {
    for (let sent = 0; sent < message.length;) sent += writeSync(OUTPUT, message, sent);
  } catch (error) {
    // After half a message the parent would wait for ever, so nothing may follow.
    const isOrphaned = (error as NodeJS.ErrnoException).code === 'EPIPE';
    if (!isOrphaned) console.error(error);
    process.exit(isOrphaned ? 0 : 1);
  }
}

export function send(kind: number, body: Uint8Array): void {
  const message = new Uint8Array(HEADER_BYTES + body.length);
  message.set(body, HEADER_BYTES);
  sendInPlace(kind, message);
}
