// A submitted scan lies in the queue as parts, which any number of runners can take side by side.
import { randomUUID } from 'node:crypto';
import { range } from 'es-toolkit';
import { sql } from 'kysely';
import type { RunQueue } from './runQueue';
import type { ScanRow } from './scans';
import type { Database } from './tables';
import { now } from './time';

/** So a scan keeps at most this many threads busy. */
const MOST_PARTS = 64;

/** Of n parts, part p has the points p, p + n, p + 2n and so on. */
export interface ScanPart {
  id: string;
  submission: string;
  part: number;
}

const countParts = (runs: number): number => Math.min(runs, MOST_PARTS);

/** Nothing for a simulation's id. An entry begins with its scan's id, by which the queue finds whose turn it is. */
export function partNamedBy(jobId: string): ScanPart | undefined {
  const [id, submission, part] = jobId.split('/');
  return part === undefined ? undefined : { id, submission, part: Number(part) };
}

async function addParts(
  db: Database,
  queue: RunQueue,
  { id, workspace_id, runs, submission }: ScanRow,
): Promise<void> {
  for (const part of range(countParts(runs)))
    await queue.add(db, 'runs', { id: [id, submission, part].join('/'), workspace_id });
}

/** For a scan that is locked, and that the runners do not have. */
export async function submitScan(
  db: Database,
  queue: RunQueue,
  scan: ScanRow,
  userId: string,
): Promise<ScanRow> {
  const change = { submission: randomUUID(), submitted_by: userId };
  await db.updateTable('scans').set(change).where('id', '=', scan.id).execute();
  await addParts(db, queue, { ...scan, ...change });
  return { ...scan, ...change };
}

export async function stopScan(db: Database, id: string): Promise<void> {
  await db.updateTable('scans').set({ submission: null }).where('id', '=', id).execute();
}

/** Call it in a transaction. */
export async function requeueScans(db: Database, queue: RunQueue): Promise<void> {
  const submitted = db
    .selectFrom('scans')
    .selectAll()
    .where('submission', 'is not', null)
    .orderBy('created_at');
  for (const scan of await submitted.execute()) await addParts(db, queue, scan);
}

/** The part's points that have no result yet: none if its scan was stopped or deleted. It counts as the user's turn. */
export async function beginPart(db: Database, { id, submission, part }: ScanPart): Promise<number[]> {
  const scan = await db
    .updateTable('scans')
    .set({ started_at: now() })
    .where((where) => where.and({ id, submission }))
    .returning('runs')
    .executeTakeFirst();
  if (!scan) return [];
  const parts = countParts(scan.runs);
  const stored = await db
    .selectFrom('scan_points')
    .select('point')
    .where('scan_id', '=', id)
    .where(sql`point % ${sql.lit(parts)}`, '=', part)
    .execute();
  const known = new Set(stored.map(({ point }) => point));
  return range(part, scan.runs, parts).filter((point) => !known.has(point));
}
