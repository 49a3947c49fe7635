import { insertScan } from '../../../src/store/scans';
import type { Store } from '../../../src/store/store';
import { smallScan } from '../../support/scans';

const SCANS = '/workspaces/:workspaceId/scans';
const scan = await smallScan(2);

export const rules = {
  [`GET ${SCANS}/`]: ['reader', 200],
  [`POST ${SCANS}/`]: ['editor', 201, () => ({ scan })],
  [`GET ${SCANS}/:scanId/`]: ['reader', 200],
  [`GET ${SCANS}/:scanId/points/`]: ['reader', 200],
  [`POST ${SCANS}/:scanId/points/`]: ['editor', 200, () => ({ points: [] })],
  [`POST ${SCANS}/:scanId/submit/`]: ['editor', 200],
  [`POST ${SCANS}/:scanId/stop/`]: ['editor', 200],
  [`DELETE ${SCANS}/:scanId/`]: ['editor', 204],
};

export async function seed(
  { db }: Store,
  { workspaceId, ownerId }: Record<'workspaceId' | 'ownerId', string>,
) {
  const given = {
    workspace_id: workspaceId,
    name: 'Small',
    digital_twin: 'isttok2024',
    runs: 2,
    submitted_by: ownerId,
  };
  return { scanId: (await insertScan(db, given, '{}')).id };
}
