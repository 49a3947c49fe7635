import { setTimeout as sleep } from 'node:timers/promises';
import { Unavailable } from '../store/failures';
import { isPending, requestStop } from '../store/runClaims';
import type { SimulationRow } from '../store/simulations';
import {
  closeSession,
  hasDueRetries,
  idleSessions,
  queueDueRetries,
  sessionsUnderWay,
} from '../store/stepSessions';
import { fromNow, MINUTE } from '../store/time';
import type { Host } from './host';
import { LiveSessions } from './liveSessions';
import { QueueWorkers } from './queueWorkers';
import { Stepping } from './stepping';
import { Submissions } from './submissions';

const SWEEP_MS = 10_000;
/** A reply waits this long for an output that is on its way. After that the client has to poll. */
const OUTPUT_WAIT_MS = MINUTE;
const OUTPUT_POLL_MS = 25;

/** The server's work on simulations. All that must last is in the store, which other runners may share. */
export class Runner {
  readonly submissions: Submissions;
  readonly stepping: Stepping;
  private readonly sessions: LiveSessions;
  private readonly workers: QueueWorkers;
  private startedAt?: number;
  private failedAt = 0;
  private sweeper?: NodeJS.Timeout;
  private sweeping: Promise<void> = Promise.resolve();

  constructor(private readonly host: Host) {
    this.submissions = new Submissions(host);
    this.sessions = new LiveSessions(host);
    this.stepping = new Stepping(host, this.sessions);
    this.workers = new QueueWorkers(host);
  }

  start(): void {
    this.startedAt = Date.now();
    this.workers.start();
    const sweep = (): void => {
      this.sweeping = this.sweeping
        .then(() => this.sweep())
        .catch((error) => {
          if (error instanceof Unavailable) this.failedAt = Date.now();
          this.host.logError(error, 'Looking after stepped simulations failed');
        });
    };
    this.sweeper = setInterval(sweep, Math.min(SWEEP_MS, this.idleMs / 2));
  }

  /** Runs that are going return to the queue, and stepped simulations stay open. */
  async stop(): Promise<void> {
    this.startedAt = undefined;
    clearInterval(this.sweeper);
    await Promise.all([this.sweeping, this.workers.stop()]);
    await Promise.all([this.submissions.close(), this.sessions.close()]);
  }

  wake(): void {
    this.workers.wake();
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
    // The time for which the server or its database was down does not count against a client.
    if (Date.now() - Math.max(this.startedAt ?? Infinity, this.failedAt) >= this.idleMs) {
      const idle = count(settings.STEP_IDLE_MINUTES, 'minute');
      for (const id of await idleSessions(store.db, fromNow(-this.idleMs))) {
        await this.close(
          id,
          (steps) => `No step came for ${idle}, so it was closed after ${count(steps, 'step')}.`,
        );
      }
    }
    if (await hasDueRetries(store.db)) await store.transaction((db) => queueDueRetries(db, store.queue));
    // Most clients never abort. One that does go on past its last step gets its solver back from the journal.
    const underWay = new Set((await sessionsUnderWay(store.db)).map(({ simulation_id }) => simulation_id));
    for (const id of this.sessions.unusedFor(SWEEP_MS)) if (!underWay.has(id)) this.sessions.release(id);
  }
}

function count(number: number, noun: string): string {
  return `${number} ${noun}${number === 1 ? '' : 's'}`;
}
