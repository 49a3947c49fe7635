import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { readSettings } from '../api/settings';
import { Email, NewPassword } from '../model/api/auth';
import { validate } from '../model/api/errors';
import { hashPassword } from '../store/secrets';
import { DATABASE_FILE } from '../store/store';
import { findAccount, replacePassword } from '../store/users';
import { openDataDir } from './openDataDir';

/** Safe while a server runs on the same data. */
export async function setPassword(email: string, password: string): Promise<void> {
  const { DATA_DIR } = readSettings(process.env);
  if (!existsSync(join(DATA_DIR, DATABASE_FILE))) {
    throw new Error(`There is no database in "${DATA_DIR}". Set DATA_DIR as the server has it.`);
  }
  const hash = await hashPassword(validate(NewPassword, password));
  const store = await openDataDir(DATA_DIR);
  try {
    const account = await findAccount(store.db, validate(Email, email));
    if (!account) throw new Error(`No account has the address ${email}.`);
    await store.transaction((db) => replacePassword(db, account.id, hash));
  } finally {
    await store.close();
  }
}
