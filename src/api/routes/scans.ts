// The routes for scans that only read or write the store. Those that check or queue one are the runner's.
import { invalid, notFound } from '../../contracts/errors';
import {
  cancelScan,
  deleteScan,
  listScans,
  POINTS_AT_ONCE,
  readScanPoints,
  readStoredScan,
  storeScanPoints,
} from '../../contracts/scans';
import { stopScan } from '../../store/scanParts';
import {
  addPoints,
  describeScan,
  findScan,
  lockScan,
  pointTexts,
  readScanJob,
  removeScan,
  scansOf,
  type ScanKey,
  type ScanRow,
} from '../../store/scans';
import type { Database } from '../../store/tables';
import type { Context } from '../context';
import { Serialised, type Serve } from '../serve';

type Params = Record<'workspaceId' | 'scanId', string>;

const keyOf = (params: Params): ScanKey => ({ workspace_id: params.workspaceId, id: params.scanId });

export async function scanAt(db: Database, params: Params, find = findScan): Promise<ScanRow> {
  const scan = await find(db, keyOf(params));
  if (!scan) throw notFound('Scan');
  return scan;
}

/** @param json may be megabytes, so it is not parsed here */
const withField = (scan: ScanRow, name: string, json: string): Serialised =>
  new Serialised(`${JSON.stringify(describeScan(scan)).slice(0, -1)},"${name}":${json}}`);

export function serveScans(serve: Serve, { store }: Context): void {
  const { db } = store;

  serve(listScans, async ({ params }) => (await scansOf(db, params.workspaceId)).map(describeScan));

  serve(readStoredScan, async ({ params }) => {
    const scan = await scanAt(db, params);
    const job = await readScanJob(db, scan.id);
    if (!job) throw notFound('Scan');
    return withField(scan, 'job', job);
  });

  serve(readScanPoints, async ({ params, query }) => {
    const scan = await scanAt(db, params);
    return withField(scan, 'points', `[${await pointTexts(db, scan.id, query.after, POINTS_AT_ONCE.read)}]`);
  });

  serve(storeScanPoints, ({ params, body: { points } }) =>
    store.transaction(async (db) => {
      const scan = await scanAt(db, params, lockScan);
      const stray = points.findIndex(({ index }) => index >= scan.runs);
      if (stray >= 0)
        throw invalid(`points.${stray}.index`, `This scan's runs are numbered from 0 to ${scan.runs - 1}.`);
      return describeScan(await addPoints(db, scan, points));
    }),
  );

  serve(cancelScan, ({ params }) =>
    store.transaction(async (db) => {
      const scan = await scanAt(db, params, lockScan);
      await stopScan(db, scan.id);
      return describeScan({ ...scan, submission: null });
    }),
  );

  serve(deleteScan, async ({ params }) => {
    if (!(await store.deletion((db) => removeScan(db, keyOf(params))))) throw notFound('Scan');
  });
}
