import { readSettings } from '../api/settings';
import { Email, NewPassword } from '../contracts/auth';
import { validate } from '../contracts/errors';
import { hashPassword } from '../store/secrets';
import { openStore } from '../store/store';
import { findAccount, replacePassword } from '../store/users';
import { requireDatabase } from './requireDatabase';

/** Safe while a server runs on the same data. */
export async function setPassword(email: string, password: string): Promise<void> {
  const settings = readSettings(process.env);
  requireDatabase(settings);
  const hash = await hashPassword(validate(NewPassword, password));
  const store = await openStore(settings);
  try {
    const account = await findAccount(store.db, validate(Email, email));
    if (!account) throw new Error(`No account has the address ${email}.`);
    await store.transaction((db) => replacePassword(db, account.id, hash));
  } finally {
    await store.close();
  }
}
