// Whether there is room for one more simulation. Call these in the transaction that adds it.
import type { Settings } from '../api/settings';
import { refusal } from '../contracts/errors';
import { LIMITS } from '../model/platform/limits';
import { takeTurns } from '../store/locks';
import { countPending } from '../store/runClaims';
import { countSubmittedBy, type SimulationRow } from '../store/simulations';
import { sessionsUnderWay } from '../store/stepSessions';
import type { Database } from '../store/tables';

/** The count includes the run that is being added. */
export async function checkRoomInQueue(db: Database, workspaceId: string): Promise<void> {
  await takeTurns(db, `runs of ${workspaceId}`);
  if ((await countPending(db, workspaceId)) <= LIMITS.queuedRuns) return;
  const detail = `This workspace has ${LIMITS.queuedRuns} runs in the queue. Wait for some, or cancel them.`;
  throw refusal(429, 'queue_full', detail);
}

export async function checkRoomForSession(
  db: Database,
  row: SimulationRow,
  settings: Settings,
): Promise<void> {
  await takeTurns(db, 'step sessions');
  const all = await sessionsUnderWay(db);
  const here = all.filter(({ workspace_id }) => workspace_id === row.workspace_id);
  const ids = all.map(({ simulation_id }) => simulation_id);
  const { MAX_STEP_SESSIONS, MAX_WORKSPACE_STEP_SESSIONS, MAX_USER_STEP_SESSIONS } = settings;
  const reached = [
    { who: 'This workspace is', count: here.length, limit: MAX_WORKSPACE_STEP_SESSIONS },
    {
      who: 'Your account, over all its workspaces, is',
      count: await countSubmittedBy(db, row.submitted_by, ids),
      limit: MAX_USER_STEP_SESSIONS ?? MAX_WORKSPACE_STEP_SESSIONS,
    },
    { who: 'This server is', count: all.length, limit: MAX_STEP_SESSIONS },
  ].find(({ count, limit }) => count >= limit);
  if (!reached) return;
  const advice = here.length > 0 ? `Abort one, such as ${here[0].simulation_id}, or try later` : 'Try later';
  const detail = `${reached.who} at its limit of ${reached.limit} simulations being stepped. ${advice}: each is closed after ${settings.STEP_IDLE_MINUTES} minutes without a step.`;
  throw refusal(429, 'too_many_simulations', detail);
}
