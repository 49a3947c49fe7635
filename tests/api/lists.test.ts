import { rmSync } from 'node:fs';
import fc from 'fast-check';
import { expect, onTestFinished, test } from 'vitest';
import { insertFile, pageOfFiles, removeFile } from '../../src/store/files';
import { claimBlob } from '../../src/store/looseBlobs';
import { openStore } from '../../src/store/store';
import { insertUser } from '../../src/store/users';
import { insertWorkspace } from '../../src/store/workspaces';
import { enginesFor } from '../support/engines';
import { newDataDir } from '../support/server';

test('every page of every search is that slice of the whole list', async () => {
  const DATA_DIR = newDataDir();
  const store = await openStore({ DATA_DIR, ...(await enginesFor(DATA_DIR)) });
  onTestFinished(() => store.close().then(() => rmSync(DATA_DIR, { recursive: true })));
  const workspace_id = await store.transaction(async (db) => {
    const names = { first_name: 'Test', last_name: 'Person', organization: '', email: 'a@example.test' };
    const user = await insertUser(db, { ...names, password_hash: '', verified_at: null });
    const workspace_id = await insertWorkspace(db, user.id, { name: 'Tested' });
    const alike = { workspace_id, size: 2 ** 35, source: 'uploaded', notes: { device_name: 'A' } } as const;
    for (let i = 0; i < 260; i++) {
      const name = `${i % 10 ? 'Shot' : 'Run'} ${i}.h5`;
      const { id } = await insertFile(db, {
        ...alike,
        name,
        blob_key: await claimBlob(db),
        index: {} as any,
      });
      if (i % 37 !== 1) continue;
      expect([await removeFile(db, workspace_id, id), await removeFile(db, workspace_id, id)]).toEqual([
        true,
        false,
      ]);
    }
    return workspace_id;
  });
  const rows = await store.db.selectFrom('files').selectAll().execute();
  rows.sort((a, b) => (a.created_at + a.id < b.created_at + b.id ? 1 : -1));
  expect([rows.length, rows[0].size]).toEqual([253, 2 ** 35]);

  const queries = fc.record({
    page: fc.integer({ min: 1, max: 9 }),
    page_size: fc.integer({ min: 1, max: 90 }),
    search: fc.constantFrom('', 'SHOT', 'run', '_'),
  });
  for (const query of fc.sample(fc.noBias(queries), { seed: 6, numRuns: 100 })) {
    const { page, page_size, search } = query;
    const matches = rows.filter(({ name }) => name.toLowerCase().includes(search.toLowerCase()));
    const { count, results } = await pageOfFiles(store.db, workspace_id, query);
    expect([count, results.map(({ id }) => id)], JSON.stringify(query)).toEqual([
      matches.length,
      matches.slice((page - 1) * page_size, page * page_size).map(({ id }) => id),
    ]);
  }
});
