import { join } from 'node:path';
import Sqlite from 'better-sqlite3';
import { expect, onTestFinished, test } from 'vitest';
import { signUp } from '../support/client';
import { startServer } from '../support/server';

test("while another process holds SQLite's lock, reads go on, and writes wait and then get 503", async () => {
  const server = await startServer();
  onTestFinished(() => server.stop());
  const ada = await signUp(server.url, 'Ada');
  const at = `/workspaces/${ada.workspaceId}/`;
  const other = new Sqlite(join(server.dataDir, 'separatrix.sqlite')).exec('begin immediate');
  onTestFinished(() => void other.close());

  // One is a single statement, and the other a transaction.
  const write = () =>
    Promise.all([
      ada.call(`PATCH ${at}`, { name: 'Renamed' }),
      ada.call('POST /workspaces/', { name: 'New' }),
    ]);
  let isWaiting = true;
  const refused = write().finally(() => (isWaiting = false));
  let reads = 0;
  for (; isWaiting; reads++) expect((await ada.ok(`GET ${at}`)).name).toBe('Personal workspace');
  // A frozen server answers one or two.
  expect(reads).toBeGreaterThan(20);
  for (const { status, headers, body } of await refused)
    expect([status, headers.get('retry-after'), body.errors[0].code]).toEqual([503, '5', 'unavailable']);

  const waiting = write();
  for (let i = 0; i < 5; i++) await ada.ok(`GET ${at}`);
  other.exec('rollback');
  expect((await waiting).map(({ status }) => status)).toEqual([200, 201]);
});
