import { wrap, type Remote } from 'comlink';
import type { DataSignal, DataWorker } from '../../../../workers/data';
import { FetchError, GraphError } from '../../../graphs/data';
import { takeReader } from '../../api/spareReader';

/** Without a reply or a request to the server for this long, the library is spinning on a damaged file. */
const DEADLINE_MS = 30_000;

type Question = Exclude<keyof DataWorker, 'open'>;

interface Call {
  name: Question;
  args: unknown[];
  resolve(result: unknown): void;
  reject(error: Error): void;
}

/** One file's worker, which is started when it is needed and replaced when it hangs or has failed. */
export class ReaderWorker {
  lastUse = performance.now();
  private running: { worker: Worker; remote: Remote<DataWorker> } | undefined;
  /** In the order in which the worker takes them. */
  private readonly calls = new Set<Call>();
  private deadline: ReturnType<typeof setTimeout> | undefined;
  private isWaiting = false;

  constructor(
    private readonly url: string,
    private readonly size: number,
  ) {}

  get isBusy(): boolean {
    return this.calls.size > 0;
  }

  ask<Name extends Question>(
    name: Name,
    ...args: Parameters<DataWorker[Name]>
  ): ReturnType<DataWorker[Name]> {
    return new Promise((resolve, reject) => {
      const call = { name, args, resolve, reject };
      this.calls.add(call);
      this.send(call);
      if (this.calls.size === 1) this.renewDeadline();
    }) as ReturnType<DataWorker[Name]>;
  }

  /** Ends the worker, and fails whatever it was asked. A later question starts a new one. */
  close(error: Error = new DOMException('The read was cancelled.', 'AbortError')): void {
    for (const call of this.calls) call.reject(error);
    this.calls.clear();
    this.replace();
  }

  private start(): NonNullable<ReaderWorker['running']> {
    const worker = takeReader();
    // It is loading its library, or has long done so and says that it is working as soon as it reads.
    this.isWaiting = true;
    worker.addEventListener('error', () =>
      this.close(new FetchError('The HDF5 reader could not be loaded.')),
    );
    worker.addEventListener('message', ({ data }: MessageEvent<Partial<DataSignal>>) => {
      if (data.signal === 'replace me') return this.replace();
      if (data.signal) this.isWaiting = data.signal === 'waiting';
      this.renewDeadline();
    });
    const remote = wrap<DataWorker>(worker);
    void remote.open(this.url, this.size);
    return { worker, remote };
  }

  private send(call: Call): void {
    const running = (this.running ??= this.start());
    const settling =
      <Value>(settle: (value: Value) => void) =>
      (value: Value): void => {
        if (this.running !== running) return;
        this.calls.delete(call);
        this.lastUse = performance.now();
        this.renewDeadline();
        settle(value);
      };
    const method = running.remote[call.name] as (...args: unknown[]) => Promise<unknown>;
    method(...call.args).then(settling(call.resolve), settling(call.reject));
  }

  private renewDeadline(): void {
    clearTimeout(this.deadline);
    if (!this.isBusy || this.isWaiting) return;
    this.deadline = setTimeout(() => {
      const [stuck] = this.calls;
      this.calls.delete(stuck);
      stuck.reject(
        new GraphError(`It could not be read within ${DEADLINE_MS / 1000} s, so it is probably damaged.`),
      );
      this.replace();
    }, DEADLINE_MS);
  }

  private replace(): void {
    clearTimeout(this.deadline);
    this.running?.worker.terminate();
    this.running = undefined;
    for (const call of this.calls) this.send(call);
  }
}
