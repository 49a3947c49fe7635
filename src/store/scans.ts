import { randomUUID } from 'node:crypto';
import { uniqBy } from 'es-toolkit';
import type { ScanSummary } from '../contracts/scans';
import type { PointSummary } from '../formats/scan';
import { resultsJson } from '../model/text/json';
import { lockRows } from './locks';
import type { Database, Tables } from './tables';
import { now } from './time';

export type ScanRow = Tables['scans'];
export type ScanKey = Pick<ScanRow, 'workspace_id' | 'id'>;

export function describeScan({
  id,
  name,
  digital_twin,
  runs,
  finished,
  failed,
  submission,
  created_at,
}: ScanRow): ScanSummary {
  const status = finished === runs ? 'done' : submission ? 'running' : 'stopped';
  return { id, name, digital_twin, status, runs, finished, failed, created_at };
}

export function scansOf(db: Database, workspaceId: string): Promise<ScanRow[]> {
  return db
    .selectFrom('scans')
    .selectAll()
    .where('workspace_id', '=', workspaceId)
    .orderBy('created_at', 'desc')
    .execute();
}

export function findScan(
  db: Database,
  key: Pick<ScanRow, 'id'> & Partial<ScanKey>,
): Promise<ScanRow | undefined> {
  return db
    .selectFrom('scans')
    .selectAll()
    .where((where) => where.and(key))
    .executeTakeFirst();
}

/** Call it in a transaction, for whose length no other changes the scan. */
export async function lockScan(
  db: Database,
  key: Parameters<typeof findScan>[1],
): Promise<ScanRow | undefined> {
  await lockRows(db, db.selectFrom('scans').where('id', '=', key.id));
  return findScan(db, key);
}

export async function readScanJob(db: Database, id: string): Promise<string | undefined> {
  return (await db.selectFrom('scan_jobs').select('text').where('scan_id', '=', id).executeTakeFirst())?.text;
}

/** Call it in a transaction. */
export async function insertScan(
  db: Database,
  given: Pick<ScanRow, 'workspace_id' | 'name' | 'digital_twin' | 'runs' | 'submitted_by'>,
  job: string,
): Promise<ScanRow> {
  const row = {
    ...given,
    id: randomUUID(),
    finished: 0,
    failed: 0,
    submission: null,
    created_at: now(),
    started_at: null,
  };
  await db.insertInto('scans').values(row).execute();
  await db.insertInto('scan_jobs').values({ scan_id: row.id, text: job }).execute();
  return row;
}

export async function removeScan(db: Database, key: ScanKey): Promise<boolean> {
  const result = await db
    .deleteFrom('scans')
    .where((where) => where.and(key))
    .executeTakeFirst();
  return result.numDeletedRows > 0;
}

/** For a scan that is locked. A point's first result stays, so one that is solved twice is stored once. */
export async function addPoints(db: Database, scan: ScanRow, points: PointSummary[]): Promise<ScanRow> {
  if (points.length === 0) return scan;
  const stored = await db
    .selectFrom('scan_points')
    .select('point')
    .where('scan_id', '=', scan.id)
    .where(
      'point',
      'in',
      points.map(({ index }) => index),
    )
    .execute();
  const known = new Set(stored.map(({ point }) => point));
  const fresh = uniqBy(points, ({ index }) => index).filter(({ index }) => !known.has(index));
  if (fresh.length === 0) return scan;
  const rows = fresh.map((point, i) => ({
    scan_id: scan.id,
    point: point.index,
    arrival: scan.finished + i,
    text: resultsJson(point),
  }));
  await db.insertInto('scan_points').values(rows).execute();
  const finished = scan.finished + fresh.length;
  const counts = {
    finished,
    failed: scan.failed + fresh.filter(({ status }) => status === 'failed').length,
    submission: finished < scan.runs ? scan.submission : null,
  };
  await db.updateTable('scans').set(counts).where('id', '=', scan.id).execute();
  return { ...scan, ...counts };
}

/** As JSON, in the order of their arrival. */
export async function pointTexts(db: Database, id: string, after: number, most: number): Promise<string[]> {
  const rows = await db
    .selectFrom('scan_points')
    .select('text')
    .where('scan_id', '=', id)
    .where('arrival', '>=', after)
    .orderBy('arrival')
    .limit(most)
    .execute();
  return rows.map(({ text }) => text);
}
