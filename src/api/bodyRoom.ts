import { refusal } from '../contracts/errors';

/** Bounds the bytes of the large bodies that are in memory at once. The others wait in the network, in order. */
export class BodyRoom {
  private readonly waiting = new Set<{ bytes: number; enter(): void }>();

  constructor(
    private free: number,
    private readonly waitMs: number,
  ) {}

  /** Resolves with the function that frees the room again. Throws 429 when there is none in time. */
  take(bytes: number, gone: AbortSignal): Promise<() => void> {
    return new Promise((resolve, reject) => {
      const endWait = (): void => {
        clearTimeout(timer);
        gone.removeEventListener('abort', giveUp);
        this.waiting.delete(waiter);
      };
      const giveUp = (): void => {
        endWait();
        const detail = 'The server is reading too many large requests. Try again in a moment.';
        reject(refusal(429, 'throttled', detail, { 'retry-after': '5' }));
        this.admit();
      };
      const waiter = {
        bytes,
        enter: (): void => {
          endWait();
          this.free -= bytes;
          resolve(() => {
            this.free += bytes;
            this.admit();
          });
        },
      };
      const timer = setTimeout(giveUp, this.waitMs);
      if (gone.aborted) return giveUp();
      gone.addEventListener('abort', giveUp);
      this.waiting.add(waiter);
      this.admit();
    });
  }

  private admit(): void {
    for (const waiter of this.waiting) {
      if (waiter.bytes > this.free) return;
      waiter.enter();
    }
  }
}
