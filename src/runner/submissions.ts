import pLimit from 'p-limit';
import type { AcceptedInput, AcceptedScan, SubmissionWorker } from '../../workers/submissions';
import { resolveSuite, type ResolvedSuite } from '../api/twinCatalogue';
import { refusal } from '../contracts/errors';
import type { Host } from './host';
import { accepted, handOver, isOutOfMemory, WorkerPool, WorkerTimeout, type Thread } from './workerPool';

const CHECK_MS = 120_000;
const CHECKS_AT_ONCE = 2;
/** Real inputs take milliseconds to check, and should not wait behind one that takes seconds. */
const LARGE_BYTES = 1_000_000;

export type Submission = AcceptedInput &
  ResolvedSuite &
  Record<'parentId' | 'scenarioId' | 'name', string | undefined>;

/** Reads the bodies that start simulations and scans, away from the API's thread. */
export class Submissions {
  private readonly pool: WorkerPool<SubmissionWorker>;
  private readonly small = pLimit(CHECKS_AT_ONCE);
  private readonly large = pLimit(CHECKS_AT_ONCE);

  constructor(private readonly host: Host) {
    this.pool = new WorkerPool(host.worker('submissions'));
  }

  /** Takes the body's bytes away. Throws a validation error that names each field at fault. */
  read(workspaceId: string, body: Uint8Array, stepwise: boolean): Promise<Submission> {
    return this.inThread(body, async (thread) => {
      const request = accepted(await thread.call((api) => api.open(handOver(body)), CHECK_MS));
      const suite = await resolveSuite(this.host.store.db, workspaceId, request);
      const input = accepted(await thread.call((api) => api.check(suite.machine, stepwise), CHECK_MS));
      const { parent_id: parentId, scenario_id: scenarioId, name } = request;
      return { ...input, ...suite, parentId, scenarioId, name };
    });
  }

  /** The same for a scan. */
  readScan(workspaceId: string, body: Uint8Array): Promise<AcceptedScan> {
    return this.inThread(body, async (thread) => {
      const digital_twin = accepted(await thread.call((api) => api.openScan(handOver(body)), CHECK_MS));
      const { db } = this.host.store;
      const suite = await resolveSuite(db, workspaceId, { digital_twin }, { digital_twin: 'scan.twin' });
      return accepted(
        await thread.call((api) => api.checkScan(suite.machine, suite.firstPresetInput), CHECK_MS),
      );
    });
  }

  private inThread<Result>(
    body: Uint8Array,
    work: (thread: Thread<SubmissionWorker>) => Promise<Result>,
  ): Promise<Result> {
    const isLarge = body.length > LARGE_BYTES;
    return (isLarge ? this.large : this.small)(() =>
      this.pool.lend(async (thread) => {
        try {
          return await work(thread);
        } catch (error) {
          if (!(error instanceof WorkerTimeout || isOutOfMemory(error))) throw error;
          throw refusal(413, 'too_large', 'The input holds too much to be checked.');
        } finally {
          // Its heap has grown to many times the body.
          if (isLarge) void thread.end();
        }
      }),
    );
  }

  close(): Promise<void> {
    return this.pool.close();
  }
}
