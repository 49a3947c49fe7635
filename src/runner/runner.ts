import { setTimeout as sleep } from 'node:timers/promises';
import type { RecorderWorker } from '../../workers/recorder';
import { isPending, requestStop } from '../store/runClaims';
import type { Lane } from '../store/runQueue';
import type { SimulationRow } from '../store/simulations';
import { closeSession, idleSessions, sessionsUnderWay } from '../store/stepSessions';
import { fromNow, MINUTE } from '../store/time';
import type { Host } from './host';
import { LiveSessions } from './liveSessions';
import { QueueConsumer } from './queueConsumer';
import { attemptRun } from './runAttempt';
import { Stepping } from './stepping';
import { Submissions } from './submissions';
import { WorkerPool } from './workerPool';

const RECORDINGS_AT_ONCE = 2;
const SWEEP_MS = 10_000;
/** A reply waits this long for an output that is on its way. After that the client has to poll. */
const OUTPUT_WAIT_MS = MINUTE;
const OUTPUT_POLL_MS = 25;

/** The server's work on simulations. All that must last is in the store, which other runners may share. */
export class Runner {
  readonly submissions: Submissions;
  readonly stepping: Stepping;
  private readonly sessions: LiveSessions;
  private readonly recorders: WorkerPool<RecorderWorker>;
  private readonly consumers: QueueConsumer[];
  private startedAt?: number;
  private sweeper?: NodeJS.Timeout;
  private sweeping: Promise<void> = Promise.resolve();

  constructor(private readonly host: Host) {
    this.submissions = new Submissions(host);
    this.sessions = new LiveSessions(host);
    this.stepping = new Stepping(host, this.sessions);
    this.recorders = new WorkerPool(host.worker('recorder'));
    const consumer = (lane: Lane, slots: number): QueueConsumer =>
      new QueueConsumer(host, lane, slots, (id, stopping) => attemptRun(host, this.recorders, id, stopping));
    this.consumers = [
      consumer('runs', host.settings.RUN_WORKERS),
      consumer('recordings', RECORDINGS_AT_ONCE),
    ];
  }

  start(): void {
    this.startedAt = Date.now();
    for (const consumer of this.consumers) consumer.start();
    const sweep = (): void => {
      this.sweeping = this.sweeping
        .then(() => this.sweep())
        .catch((error) => this.host.logError(error, 'Closing idle simulations failed'));
    };
    this.sweeper = setInterval(sweep, Math.min(SWEEP_MS, this.idleMs / 2));
  }

  /** Runs that are going return to the queue, and stepped simulations stay open. */
  async stop(): Promise<void> {
    this.startedAt = undefined;
    clearInterval(this.sweeper);
    await Promise.all([this.sweeping, ...this.consumers.map((consumer) => consumer.stop())]);
    await Promise.all([this.submissions.close(), this.sessions.close(), this.recorders.close()]);
  }

  /** Spares what was just queued the wait for the next look at the queue. */
  wake(): void {
    for (const consumer of this.consumers) consumer.wake();
  }

  /** Resolves once the simulation shows how it ended, whichever process stores its output. */
  async settled(id: string): Promise<void> {
    const deadline = Date.now() + OUTPUT_WAIT_MS;
    this.wake();
    while (this.startedAt && Date.now() < deadline && (await isPending(this.host.store.db, id))) {
      await sleep(OUTPUT_POLL_MS);
    }
  }

  async abort({ id, kind }: SimulationRow): Promise<void> {
    if (kind === 'queued') await this.host.store.transaction((db) => requestStop(db, id));
    else await this.close(id, (steps) => `The simulation was aborted after ${count(steps, 'step')}.`);
    await this.settled(id);
  }

  private get idleMs(): number {
    return this.host.settings.STEP_IDLE_MINUTES * MINUTE;
  }

  private async close(id: string, reason: (steps: number) => string): Promise<void> {
    const { store } = this.host;
    await store.transaction((db) => closeSession(db, store.queue, id, reason));
    this.sessions.release(id);
  }

  private async sweep(): Promise<void> {
    const { store, settings } = this.host;
    // The time for which the server was down does not count against a client.
    if (Date.now() - (this.startedAt ?? Infinity) >= this.idleMs) {
      const idle = count(settings.STEP_IDLE_MINUTES, 'minute');
      for (const id of await idleSessions(store.db, fromNow(-this.idleMs))) {
        await this.close(
          id,
          (steps) => `No step came for ${idle}, so it was closed after ${count(steps, 'step')}.`,
        );
      }
    }
    // Most clients never abort. One that does go on past its last step gets its solver back from the journal.
    const underWay = new Set((await sessionsUnderWay(store.db)).map(({ simulation_id }) => simulation_id));
    for (const id of this.sessions.unusedFor(SWEEP_MS)) if (!underWay.has(id)) this.sessions.release(id);
  }
}

function count(number: number, noun: string): string {
  return `${number} ${noun}${number === 1 ? '' : 's'}`;
}
