import type { ScanWorker } from '../../workers/scannerApi';
import type { ScanJob } from '../formats/scan/job';
import { shareOut } from '../formats/scan/shareOut';
import { DAY } from '../store/time';
import { Thread } from './workerPool';

/** V8 would otherwise let each thread's garbage grow to ten times this in a long scan. */
const YOUNG_MB = 4;

/** Threads that run one scan for the user of this process, who alone decides how long it may take. */
export class ScanThreads {
  private readonly threads: Thread<ScanWorker>[];
  private readonly opened: Promise<unknown>;

  constructor(script: URL, job: ScanJob, count: number) {
    // To pass either stream of a thread on, Node would make our output non-blocking, and Python's pipe must block.
    const options = { stdout: true, stderr: true, resourceLimits: { maxYoungGenerationSizeMb: YOUNG_MB } };
    this.threads = Array.from({ length: count }, () => new Thread<ScanWorker>(script, options));
    this.opened = Promise.all(this.threads.map((thread) => thread.call((api) => api.open(job), DAY)));
  }

  /** The hash of the solver's code. */
  async version(): Promise<string> {
    await this.opened;
    // Asking all lets them set the machine up side by side.
    return (await Promise.all(this.threads.map((thread) => thread.call((api) => api.version(), DAY))))[0];
  }

  /** Results come as they are ready. */
  async run<Method extends 'run' | 'summarise'>(
    method: Method,
    indices: Iterable<number>,
    take: (result: Awaited<ReturnType<ScanWorker[Method]>>) => void,
  ): Promise<void> {
    await this.opened;
    const solvers = this.threads.map(
      (thread) => (index: number) =>
        thread.call((api) => api[method](index), DAY) as Promise<Parameters<typeof take>[0]>,
    );
    await shareOut(indices, solvers, take);
  }

  /** What is under way rejects with `reason`. */
  async end(reason?: unknown): Promise<void> {
    await Promise.all(this.threads.map((thread) => thread.end(reason)));
  }
}
