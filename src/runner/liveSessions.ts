// The solvers that this process holds for stepped simulations. They are only a cache of the journals.
import type { StepperWorker } from '../../workers/stepper';
import { notFound } from '../contracts/errors';
import { dropCheckpoints } from '../store/checkpoints';
import { findSimulation } from '../store/simulations';
import { readJournal, readRecords, type Session } from '../store/stepSessions';
import type { Database } from '../store/tables';
import { MINUTE } from '../store/time';
import { latestCheckpoint, storeCheckpoint } from './checkpoints';
import { readBlob, type Host } from './host';
import { handOver, WorkerPool, type Thread } from './workerPool';

/** A step's work is bounded, and takes some seconds at the very most. */
export const CALL_MS = 2 * MINUTE;
/** Keeps each read of the journal short on the API's thread. */
const REPLAY_STEPS = 200;

/** The journal's steps lead this solver to another state than the one that the client was given. */
export class SolverChanged extends Error {}

/** One simulation's solver, in a thread of its own, so that a slow step or a replay holds up nobody else. */
export class LiveSession {
  /** How many of the journal's steps the solver has taken. Undefined where its state is not the journal's. */
  length?: number;
  stepsNum = 0;
  usedAt = Date.now();
  /** Calls that are going or waiting. */
  users = 0;
  turn: Promise<unknown> = Promise.resolve();
  /** The checkpoint that is being stored. */
  storing?: Promise<void>;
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
    if (this.length === length) return thread;
    if (this.length === undefined || this.length > length) {
      const simulation = await findSimulation(db, workspace_id, id);
      if (!simulation) throw notFound('Simulation');
      const job = await readBlob(blobs, simulation.job_key);
      const checkpoint = await latestCheckpoint(this.host, id, length);
      this.length = await thread.call(
        (api) => api.open(handOver(job), simulation.is_saved === 1, checkpoint),
        CALL_MS,
      );
      this.stepsNum = simulation.steps_num;
    }
    while (this.length < length) {
      const journal = await readJournal(db, id, this.length, Math.min(length, this.length + REPLAY_STEPS));
      if (journal.length === 0) throw notFound('Simulation');
      await thread.call((api) => api.replay(journal), CALL_MS * journal.length);
      this.length += journal.length;
    }
    const [record] = await readRecords(db, id, length - 1, length);
    if (record && !(await thread.call((api) => api.agreesWith(record), CALL_MS))) {
      this.length = undefined;
      throw new SolverChanged();
    }
    return thread;
  }

  /** Of the state that the solver has now, which must be the journal's. Steps go on while it is stored. */
  keepCheckpoint(id: string): void {
    const { host, thread, length: steps } = this;
    const replaceEarlier = (db: Database): Promise<boolean> => dropCheckpoints(db, id).then(() => true);
    this.storing ??= thread!
      .call((api) => api.checkpoint(), CALL_MS)
      .then((bytes) => storeCheckpoint(host, { simulation_id: id, steps: steps! }, bytes, replaceEarlier))
      .catch((error) => host.logError(error, `Storing a checkpoint of simulation ${id} failed`))
      .finally(() => (this.storing = undefined));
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
    if (live?.users !== 0 || live.storing) return;
    live.release();
    this.byId.delete(id);
  }

  async close(): Promise<void> {
    await Promise.all([...this.byId.values()].map(({ storing }) => storing));
    await this.pool.close();
  }
}
