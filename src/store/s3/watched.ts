import { Readable } from 'node:stream';
import { Unavailable } from '../failures';

const STALL_MS = 30_000;

/**
 * A reply that breaks off or falls silent is an outage too. The clock runs only while bytes are wanted, so a slow
 * reader is not taken for a stalled store.
 */
export function watched(body: Readable): Readable {
  let timer: NodeJS.Timeout | undefined;
  const fail = (error: Error): void => void copy.destroy(new Unavailable('The file store', error));
  const copy = new Readable({
    read() {
      timer = setTimeout(() => fail(new Error(`its reply stalled for ${STALL_MS / 1000} s`)), STALL_MS);
      body.resume();
    },
    destroy(error, done) {
      clearTimeout(timer);
      body.destroy();
      done(error);
    },
  });
  function pass(bytes: Buffer | null): void {
    clearTimeout(timer);
    if (!copy.push(bytes)) body.pause();
  }
  body
    .on('data', pass)
    .on('end', () => pass(null))
    .on('error', fail);
  // Its reader may not be listening yet, and then finds the error in the stream.
  return copy.on('error', () => {});
}
