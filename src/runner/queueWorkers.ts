import type { RecorderWorker } from '../../workers/recorder';
import type { ScanWorker } from '../../workers/scannerApi';
import type { Lane } from '../store/runQueue';
import { partNamedBy } from '../store/scanParts';
import type { Host } from './host';
import { QueueConsumer } from './queueConsumer';
import { attemptRun } from './runAttempt';
import { attemptScanPart } from './scanAttempt';
import { WorkerPool } from './workerPool';

const RECORDINGS_AT_ONCE = 2;

/** Produces the outputs that the queue asks for. It is all that `separatrix runner` does. */
export class QueueWorkers {
  private readonly recorders: WorkerPool<RecorderWorker>;
  private readonly scanners: WorkerPool<ScanWorker>;
  private readonly consumers: QueueConsumer[];

  constructor(host: Host) {
    this.recorders = new WorkerPool(host.worker('recorder'));
    this.scanners = new WorkerPool(host.worker('scanner'));
    const consumer = (lane: Lane, slots: number): QueueConsumer =>
      new QueueConsumer(host, lane, slots, (id, stopping) => {
        const part = partNamedBy(id);
        return part
          ? attemptScanPart(host, this.scanners, part, stopping)
          : attemptRun(host, this.recorders, id, stopping);
      });
    this.consumers = [
      consumer('runs', host.settings.RUN_WORKERS),
      consumer('recordings', RECORDINGS_AT_ONCE),
    ];
  }

  start(): void {
    for (const consumer of this.consumers) consumer.start();
  }

  /** Spares what was just queued the wait for the next look at the queue. */
  wake(): void {
    for (const consumer of this.consumers) consumer.wake();
  }

  /** Runs that are going return to the queue. */
  async stop(): Promise<void> {
    await Promise.all(this.consumers.map((consumer) => consumer.stop()));
    await Promise.all([this.recorders.close(), this.scanners.close()]);
  }
}
