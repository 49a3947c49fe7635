import { authorize } from '../api/access';
import { scanAt } from '../api/routes/scans';
import type { Routes } from '../api/serve';
import { invalid, refusal } from '../contracts/errors';
import { createScan, resumeScan } from '../contracts/scans';
import { LIMITS } from '../model/platform/limits';
import { takeTurns } from '../store/locks';
import type { RunQueue } from '../store/runQueue';
import { submitScan } from '../store/scanParts';
import { describeScan, insertScan, lockScan, scansOf, type ScanRow } from '../store/scans';
import type { Database } from '../store/tables';
import type { Runner } from './runner';

/** The workspace's scans, to which no other transaction adds until this one ends. */
async function holdScans(db: Database, workspaceId: string): Promise<ScanRow[]> {
  await takeTurns(db, `scans of ${workspaceId}`);
  return scansOf(db, workspaceId);
}

function submit(
  db: Database,
  queue: RunQueue,
  scan: ScanRow,
  all: ScanRow[],
  userId: string,
): Promise<ScanRow> {
  if (all.filter(({ submission }) => submission).length < LIMITS.queuedScans)
    return submitScan(db, queue, scan, userId);
  throw refusal(
    429,
    'queue_full',
    `This workspace has ${LIMITS.queuedScans} scans running. Wait for one, or stop it.`,
  );
}

export function scanRoutes(runner: Runner): Routes {
  return (serve, { store }) => {
    serve(createScan, async ({ params: { workspaceId }, body, request }) => {
      const { job, isSubmitted, ...given } = await runner.submissions.readScan(workspaceId, body);
      const scan = await store.transaction(async (db) => {
        // Seconds may have passed, and the caller's role with them.
        const { user } = await authorize(db, request, 'editor');
        const all = await holdScans(db, workspaceId);
        if (all.length >= LIMITS.scans)
          throw invalid(null, `A workspace keeps at most ${LIMITS.scans} scans. Delete some first.`);
        const row = await insertScan(
          db,
          { ...given, workspace_id: workspaceId, submitted_by: user!.id },
          job,
        );
        return isSubmitted ? submit(db, store.queue, row, all, user!.id) : row;
      });
      runner.wake();
      return describeScan(scan);
    });

    serve(resumeScan, async ({ params, user }) => {
      const scan = await store.transaction(async (db) => {
        const all = await holdScans(db, params.workspaceId);
        const row = await scanAt(db, params, lockScan);
        return describeScan(row).status === 'stopped' ? submit(db, store.queue, row, all, user.id) : row;
      });
      runner.wake();
      return describeScan(scan);
    });
  };
}
