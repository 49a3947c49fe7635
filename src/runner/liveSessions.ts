// The solvers that this process holds for stepped simulations. They are only a cache of the journals.
import type { StepperWorker } from '../../workers/stepper';
import { notFound } from '../model/api/errors';
import { findSimulation } from '../store/simulations';
import { readJournal, type Session } from '../store/stepSessions';
import { MINUTE } from '../store/time';
import { readBlob, type Host } from './host';
import { handOver, WorkerPool, type Thread } from './workerPool';

/** A step's work is bounded, and takes some seconds at the very most. */
export const CALL_MS = 2 * MINUTE;
/** Keeps each read of the journal short on the API's thread. */
const REPLAY_STEPS = 200;

/** One simulation's solver, in a thread of its own, so that a slow step or a replay holds up nobody else. */
export class LiveSession {
  /** How many of the journal's steps the solver has taken. Undefined where its state is not the journal's. */
  length?: number;
  stepsNum = 0;
  usedAt = Date.now();
  /** Calls that are going or waiting. */
  users = 0;
  turn: Promise<unknown> = Promise.resolve();
  private thread?: Thread<StepperWorker>;

  constructor(
    private readonly host: Host,
    private readonly pool: WorkerPool<StepperWorker>,
  ) {}

  /** The solver as it was after the journal's first `length` steps. */
  async at(session: Session, length: number): Promise<Thread<StepperWorker>> {
    const { db, blobs } = this.host.store;
    const { simulation_id: id, workspace_id } = session;
    if (!this.thread?.isAlive) {
      this.thread = this.pool.take();
      this.length = undefined;
    }
    const { thread } = this;
    if (this.length === undefined || this.length > length) {
      const simulation = await findSimulation(db, workspace_id, id);
      if (!simulation) throw notFound('Simulation');
      const job = await readBlob(blobs, simulation.job_key);
      await thread.call((api) => api.open(handOver(job)), CALL_MS);
      this.stepsNum = simulation.steps_num;
      this.length = 0;
    }
    while (this.length < length) {
      const journal = await readJournal(db, id, this.length, Math.min(length, this.length + REPLAY_STEPS));
      if (journal.length === 0) throw notFound('Simulation');
      await thread.call((api) => api.replay(journal), CALL_MS * journal.length);
      this.length += journal.length;
    }
    return thread;
  }

  release(): void {
    if (this.thread) this.pool.giveBack(this.thread);
    this.thread = undefined;
  }

  get holdsThread(): boolean {
    return this.thread?.isAlive === true;
  }
}

export class LiveSessions {
  private readonly pool: WorkerPool<StepperWorker>;
  private readonly byId = new Map<string, LiveSession>();

  constructor(private readonly host: Host) {
    this.pool = new WorkerPool(host.worker('stepper'));
  }

  /** Calls for one simulation take turns. */
  async inTurn<T>(id: string, work: (live: LiveSession) => Promise<T>): Promise<T> {
    const live = this.byId.get(id) ?? new LiveSession(this.host, this.pool);
    this.byId.set(id, live);
    live.users++;
    const result = live.turn.then(() => work(live));
    live.turn = result.catch(() => {});
    try {
      return await result;
    } finally {
      live.users--;
      live.usedAt = Date.now();
      if (!live.holdsThread) this.release(id);
      if (this.byId.size > this.host.settings.MAX_STEP_SESSIONS) this.release(this.unusedFor(0)[0]);
    }
  }

  /** Longest unused first. */
  unusedFor(milliseconds: number): string[] {
    return [...this.byId]
      .filter(([, { users, usedAt }]) => users === 0 && Date.now() - usedAt >= milliseconds)
      .sort(([, a], [, b]) => a.usedAt - b.usedAt)
      .map(([id]) => id);
  }

  /** Frees a solver, unless it is in use. */
  release(id: string): void {
    const live = this.byId.get(id);
    if (live?.users !== 0) return;
    live.release();
    this.byId.delete(id);
  }

  close(): Promise<void> {
    return this.pool.close();
  }
}
