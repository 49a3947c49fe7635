import { version } from '../../package.json';
import { readSettings, type Settings } from '../api/settings';
import { backUp, moveEmbedded, restore, type Copied } from '../store/backup';
import type { Progress } from '../store/backup/copyBlobs';
import { openStore, type Store } from '../store/store';
import { hasUsers } from '../store/users';
import { ProgressBar } from './progress';
import { requireDatabase } from './requireDatabase';
import { printable } from './terminalText';

async function withStore(settings: Settings, work: (store: Store) => Promise<Copied>): Promise<Copied> {
  const store = await openStore(settings);
  try {
    return await work(store);
  } finally {
    await store.close();
  }
}

/** Shows the copy's progress, lets a signal cancel it cleanly, and says how it ended. */
async function report(
  copy: (progress: Progress) => Promise<Copied>,
  done: (files: string) => string,
): Promise<void> {
  const cancel = new AbortController();
  for (const signal of ['SIGINT', 'SIGTERM'])
    process.once(signal, () => cancel.abort(new Error('Cancelled.')));
  let bar: ProgressBar | undefined;
  const onFile = (count: number, total: number): void =>
    (bar ??= new ProgressBar(total, process.stderr, undefined, 'files')).update(count);
  const { files, missing } = await copy({ signal: cancel.signal, onFile }).finally(() => bar?.clear());
  console.log(done(`the records and ${files} ${files === 1 ? 'file' : 'files'}`));
  for (const owner of missing) console.error(`warning: The ${printable(owner)} is missing from the source.`);
  if (missing.length > 0) process.exitCode = 2;
}

export async function runBackup(folder: string): Promise<void> {
  const settings = readSettings(process.env);
  requireDatabase(settings);
  await report(
    (progress) =>
      withStore(settings, async (store) => {
        if (!(await hasUsers(store.db)))
          throw new Error('This installation has no accounts. Use the settings that the server has.');
        return backUp(store, folder, version, progress);
      }),
    (what) => `Saved ${what} in ${folder}.`,
  );
}

export async function runRestore(folder: string): Promise<void> {
  const settings = readSettings(process.env);
  await report(
    (progress) => restore(folder, (work) => withStore(settings, work), progress),
    (what) => `Restored ${what}.`,
  );
}

export async function runMigrate(url: string): Promise<void> {
  if (!/^postgres(ql)?:\/\//.test(url)) throw new Error('--to must be a postgres:// address.');
  const settings = readSettings({ ...process.env, DATABASE_URL: url });
  requireDatabase({ DATA_DIR: settings.DATA_DIR });
  await report(
    (progress) => withStore(settings, (target) => moveEmbedded(settings.DATA_DIR, target, progress)),
    (what) => `Moved ${what}. Start the server with DATABASE_URL set to that address.`,
  );
}
