import type { PostedStep, StepResult, TakenStep } from '../../workers/stepper';
import { ApiError, notFound, refusal } from '../contracts/errors';
import { MAX_STEPS } from '../formats/nsfsim/input';
import type { FieldChoice } from '../formats/nsfsim/outParams';
import { formatBytes } from '../model/text/bytes';
import { MAX_INPUT_BYTES } from '../model/text/jsonText';
import { findSimulation } from '../store/simulations';
import {
  appendStep,
  closeSession,
  concludeSession,
  findSession,
  readJournal,
  type Session,
} from '../store/stepSessions';
import type { Host } from './host';
import { CALL_MS, SolverChanged, type LiveSession, type LiveSessions } from './liveSessions';
import { accepted } from './workerPool';

export interface Address {
  workspaceId: string;
  simulationId: string;
}

export interface StepAnswer {
  json: string;
  /** This step gave the simulation an outcome, so a saved one's file is on its way. */
  concludes: boolean;
}

const SOLVER_CHANGED =
  'The server was upgraded, and its new solver does not arrive at the state that was last given, so the simulation was closed there.';

const ended = (reason: string | null): ApiError =>
  refusal(409, 'simulation_ended', `This simulation takes no more steps. ${reason ?? ''}`.trim());

/** Why a session that is open can take no further step, if it cannot. */
function obstacle({ outcome, reason, journal_length, journal_bytes }: Session): string | undefined {
  if (outcome === 'failed') return `Step ${journal_length - 1} failed: ${reason}`;
  if (journal_length >= MAX_STEPS) return `It has reached the limit of ${MAX_STEPS} steps.`;
  if (journal_bytes >= MAX_INPUT_BYTES) return `Its steps fill the limit of ${formatBytes(MAX_INPUT_BYTES)}.`;
  return undefined;
}

function answer(id: string, stepsNum: number, posted: PostedStep, result: StepResult): string {
  const { step } = posted;
  const warnings = [...posted.warnings, ...result.warnings];
  if (step >= stepsNum)
    warnings.push(`Step ${step} lies past the ${stepsNum} steps that steps_num asked for.`);
  return `${JSON.stringify({ id, step, warnings }).slice(0, -1)},"output":${result.json}}`;
}

/** Answers the calls of a client that steps a simulation. */
export class Stepping {
  constructor(
    private readonly host: Host,
    private readonly sessions: LiveSessions,
  ) {}

  /** Sets the solver up while the client prepares its first step. */
  warmUp(address: Address): void {
    this.inTurn(address.simulationId, async (live) => {
      const session = await this.openSession(address);
      await live.at(session, session.journal_length);
    })
      // The first step meets the same failure, and has somebody to tell.
      .catch(() => {});
  }

  step(address: Address, body: Uint8Array, choice: FieldChoice): Promise<StepAnswer> {
    return this.inTurn(address.simulationId, async (live) => {
      for (;;) {
        const session = await this.openSession(address);
        const thread = await live.at(session, session.journal_length);
        const mayTake = obstacle(session) === undefined;
        // A copy, since a small body shares its memory with other requests, and all of that would cross.
        const posting = thread.call((api) => api.post(new Uint8Array(body), mayTake), CALL_MS);
        const result = thread.call((api) => api.postedResult(choice), CALL_MS);
        // It is awaited only where the step is taken.
        result.catch(() => {});
        const posted = accepted(await posting);
        if (!posted.taken)
          return { json: await this.repeat(live, session, posted, choice), concludes: false };

        live.length = undefined;
        const after = await this.journal(session, live.stepsNum, posted.text, posted.taken);
        // Another process took this step first, or the simulation was aborted meanwhile.
        if (!after) continue;
        live.length = after.journal_length;
        if (posted.taken.isCheckpointDue) live.keepCheckpoint(session.simulation_id);
        const json = answer(session.simulation_id, live.stepsNum, posted, (await result)!);
        return { json, concludes: after.outcome !== session.outcome };
      }
    });
  }

  linearModel(address: Address): Promise<string> {
    return this.inTurn(address.simulationId, async (live) => {
      const session = await this.openSession(address);
      if (session.outcome === 'failed') throw ended(obstacle(session)!);
      if (session.steps === 0) {
        throw refusal(409, 'no_equilibrium', 'Post step 0 first: until then there is no equilibrium.');
      }
      const thread = await live.at(session, session.journal_length);
      const model = await thread.call((api) => api.linearModel(), CALL_MS);
      if ('refusal' in model) throw refusal(409, 'no_linear_model', model.refusal);
      return model.json;
    });
  }

  private async inTurn<T>(id: string, work: (live: LiveSession) => Promise<T>): Promise<T> {
    try {
      return await this.sessions.inTurn(id, work);
    } catch (error) {
      if (!(error instanceof SolverChanged)) throw error;
      const { store } = this.host;
      await store.transaction((db) => closeSession(db, store.queue, id, () => SOLVER_CHANGED));
      throw ended(SOLVER_CHANGED);
    }
  }

  private async openSession({ workspaceId, simulationId }: Address): Promise<Session> {
    const { db } = this.host.store;
    const found = await findSession(db, simulationId);
    const session = found?.workspace_id === workspaceId ? found : undefined;
    if (session?.is_open) return session;
    const simulation = await findSimulation(db, workspaceId, simulationId);
    if (!simulation) throw notFound('Simulation');
    if (simulation.kind === 'queued') {
      throw refusal(409, 'not_stepped', 'This simulation runs as a whole. Begin one with init to step it.');
    }
    throw ended((session ?? simulation).reason ?? 'It has finished.');
  }

  private journal(
    session: Session,
    stepsNum: number,
    text: string,
    { reason, record }: TakenStep,
  ): Promise<Session | undefined> {
    const { store } = this.host;
    // The drivers bind bytes only as a `Buffer`.
    const row = { text, record: record && Buffer.from(record.buffer) };
    const outcome = reason !== null ? 'failed' : session.journal_length + 1 >= stepsNum ? 'done' : null;
    // Waiting for the disk would cost several steps. The last one does wait, and so makes all durable.
    if (outcome === session.outcome) {
      return store.unsynced((db) => appendStep(db, session, row, { outcome, reason }));
    }
    return store.transaction(async (db) => {
      const after = await appendStep(db, session, row, { outcome, reason });
      if (after) await concludeSession(db, store.queue, after);
      return after;
    });
  }

  /** The answer to a step that is not the next. */
  private async repeat(
    live: LiveSession,
    session: Session,
    posted: PostedStep,
    choice: FieldChoice,
  ): Promise<string> {
    const { simulation_id: id, journal_length: next } = session;
    const { step } = posted;
    const [earlier] = await readJournal(this.host.store.db, id, step, Math.min(step + 1, next));
    if (earlier === posted.text) {
      const thread = await live.at(session, step + 1);
      return answer(id, live.stepsNum, posted, await thread.call((api) => api.result(choice), CALL_MS));
    }
    const reason = obstacle(session);
    if (reason) throw ended(reason);
    const problem = earlier ? `Step ${step} was taken with other values.` : `Step ${step} is out of order.`;
    const errors = [{ code: 'unexpected_step', attr: 'step', detail: `${problem} Expected step ${next}.` }];
    throw new ApiError(409, { type: 'client_error', errors });
  }
}
