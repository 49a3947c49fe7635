import { Worker, type WorkerOptions } from 'node:worker_threads';
import { transfer, wrap, type Remote } from 'comlink';
import nodeEndpoint from 'comlink/dist/umd/node-adapter.js';
import type { Verdict } from '../../workers/submissions';
import { ApiError } from '../contracts/errors';
import { MINUTE } from '../store/time';

/** Room for the largest input, parsed and checked. */
const HEAP_MB = 2048;
const SPARE_WORKERS = 4;
const SPARE_MS = MINUTE;

export class WorkerTimeout extends Error {}

export function isOutOfMemory(error: unknown): boolean {
  return (error as NodeJS.ErrnoException | null)?.code === 'ERR_WORKER_OUT_OF_MEMORY';
}

/** The value, or the validation error that the worker found. */
export function accepted<T>(verdict: Verdict<T>): T {
  if (verdict.ok) return verdict.value;
  throw new ApiError(400, { type: 'validation_error', errors: verdict.problems });
}

/** Moves bytes to a worker. A small `Buffer` shares its memory with others, and is copied out of it. */
export function handOver(bytes: Uint8Array): Uint8Array {
  const own = bytes.byteLength === bytes.buffer.byteLength ? bytes : new Uint8Array(bytes);
  return transfer(own, [own.buffer as ArrayBuffer]);
}

/** A thread that takes its calls in turn. One that fails may be in any state, so a failure ends it. */
export class Thread<Api> {
  private readonly worker: Worker;
  private readonly api: Remote<Api>;
  private readonly waiting = new Set<(reason: unknown) => void>();
  private ending?: { reason: unknown };
  readonly exited: Promise<void>;

  constructor(script: URL, options: WorkerOptions = {}) {
    const resourceLimits = { maxOldGenerationSizeMb: HEAP_MB, ...options.resourceLimits };
    this.worker = new Worker(script, { ...options, resourceLimits });
    this.api = wrap(nodeEndpoint(this.worker));
    this.worker.on('error', (error) => this.failCalls(error));
    this.exited = new Promise((resolve) => {
      this.worker.once('exit', (code) => {
        this.failCalls(new Error(`A worker exited with code ${code}.`));
        resolve();
      });
    });
  }

  get isAlive(): boolean {
    return !this.ending;
  }

  async call<T>(work: (api: Remote<Api>) => T, deadlineMs: number): Promise<Awaited<T>> {
    if (this.ending) throw this.ending.reason;
    const timer = setTimeout(
      () => void this.end(new WorkerTimeout(`A worker gave no answer within ${deadlineMs / 1000} s.`)),
      deadlineMs,
    );
    let fail!: (reason: unknown) => void;
    try {
      return await new Promise<Awaited<T>>((resolve, reject) => {
        this.waiting.add((fail = reject));
        Promise.resolve(work(this.api)).then(resolve, reject);
      });
    } catch (error) {
      await this.end(error);
      throw error;
    } finally {
      clearTimeout(timer);
      this.waiting.delete(fail);
    }
  }

  /** Ends the thread after the call, or as soon as `signal` aborts. */
  async lastCall<T>(
    work: (api: Remote<Api>) => T,
    deadlineMs: number,
    signal?: AbortSignal,
  ): Promise<Awaited<T>> {
    const abort = (): void => void this.end(signal!.reason);
    signal?.addEventListener('abort', abort);
    try {
      return await this.call(work, deadlineMs);
    } finally {
      signal?.removeEventListener('abort', abort);
      await this.end();
    }
  }

  /** Lets the process end while the thread is idle. */
  unref(): void {
    this.worker.unref();
  }

  /** Calls in progress reject with `reason`. */
  end(reason: unknown = new Error('The worker was ended.')): Promise<void> {
    this.failCalls(reason);
    void this.worker.terminate();
    return this.exited;
  }

  private failCalls(reason: unknown): void {
    this.ending ??= { reason };
    for (const fail of this.waiting) fail(this.ending.reason);
  }
}

/** Starts threads as they are needed, and keeps a few for a while afterwards. Its user bounds their number. */
export class WorkerPool<Api> {
  private readonly all = new Set<Thread<Api>>();
  private readonly spare = new Map<Thread<Api>, NodeJS.Timeout>();
  private isClosed = false;

  constructor(private readonly script: URL) {}

  take(): Thread<Api> {
    if (this.isClosed) throw new Error('The server is stopping.');
    const latest = [...this.spare.keys()].findLast(({ isAlive }) => isAlive);
    if (latest) {
      this.unlist(latest);
      return latest;
    }
    const thread = new Thread<Api>(this.script);
    this.all.add(thread);
    void thread.exited.then(() => {
      this.all.delete(thread);
      this.unlist(thread);
    });
    return thread;
  }

  giveBack(thread: Thread<Api>): void {
    if (!thread.isAlive || this.spare.size === SPARE_WORKERS) return void thread.end();
    this.spare.set(
      thread,
      setTimeout(() => void thread.end(), SPARE_MS),
    );
  }

  async lend<T>(work: (thread: Thread<Api>) => Promise<T>): Promise<T> {
    const thread = this.take();
    try {
      return await work(thread);
    } finally {
      this.giveBack(thread);
    }
  }

  async close(): Promise<void> {
    this.isClosed = true;
    await Promise.all([...this.all].map((thread) => thread.end()));
  }

  private unlist(thread: Thread<Api>): void {
    clearTimeout(this.spare.get(thread));
    this.spare.delete(thread);
  }
}
