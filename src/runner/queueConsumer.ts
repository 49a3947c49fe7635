import { Unavailable } from '../store/failures';
import type { Delivery, Lane } from '../store/runQueue';
import type { Host } from './host';
import { patiently, pause } from './patiently';

/** How soon work that another process has queued, or has dropped, is noticed. */
const POLL_MS = 1000;
const RENEW_MS = 5000;

/** Takes deliveries from one lane of the queue while it has a free slot. */
export class QueueConsumer {
  private readonly stopping = new AbortController();
  private readonly inHand = new Set<Promise<void>>();
  private filling: Promise<void> = Promise.resolve();
  private isLookDue = false;
  private timer?: NodeJS.Timeout;

  constructor(
    private readonly host: Host,
    private readonly lane: Lane,
    private readonly slots: number,
    /** It should return soon after `stopping` is aborted. 'again' leaves the delivery in the queue. */
    private readonly handle: (jobId: string, stopping: AbortSignal) => Promise<'done' | 'again'>,
  ) {}

  start(): void {
    this.timer = setInterval(() => this.wake(), POLL_MS);
    this.wake();
  }

  /** Looks at the queue now. */
  wake(): void {
    // Looks must not pile up behind one that waits for the database.
    if (!this.timer || this.isLookDue) return;
    this.isLookDue = true;
    this.filling = this.filling
      .then(() => this.fill())
      .catch((error) => this.host.logError(error, 'Reading the queue failed'));
  }

  async stop(): Promise<void> {
    clearInterval(this.timer);
    this.timer = undefined;
    this.stopping.abort();
    await this.filling;
    await Promise.all(this.inHand);
  }

  private async fill(): Promise<void> {
    this.isLookDue = false;
    while (this.inHand.size < this.slots && !this.stopping.signal.aborted) {
      const delivery = await this.host.store.queue.take(this.lane);
      if (!delivery) return;
      const work = this.see(delivery).finally(() => {
        this.inHand.delete(work);
        this.wake();
      });
      this.inHand.add(work);
    }
  }

  private async see(delivery: Delivery): Promise<void> {
    const { logError } = this.host;
    const { signal } = this.stopping;
    const renewal = setInterval(
      () => delivery.renew().catch((error) => logError(error, 'Renewing the hold on a run failed')),
      RENEW_MS,
    );
    try {
      const next = await this.handle(delivery.jobId, signal).catch(async (error: unknown) => {
        if (!(error instanceof Unavailable)) throw error;
        logError(error, 'Handling a run failed');
        await pause(signal);
        return 'again';
      });
      await patiently(signal, next === 'done' ? delivery.finish : delivery.giveBack);
    } catch (error) {
      // The delivery is made again once its lease runs out.
      logError(error, 'Handling a run failed');
    } finally {
      clearInterval(renewal);
    }
  }
}
