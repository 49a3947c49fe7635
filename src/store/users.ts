import { randomUUID } from 'node:crypto';
import type { User } from '../contracts/auth';
import type { Database, Tables } from './tables';
import { now } from './time';

export const USER_COLUMNS = [
  'users.id',
  'users.email',
  'users.first_name',
  'users.last_name',
  'users.organization',
] as const;

export type Account = Tables['users'];

export async function insertUser(db: Database, account: Omit<Account, 'id' | 'created_at'>): Promise<User> {
  return db
    .insertInto('users')
    .values({ ...account, id: randomUUID(), created_at: now() })
    .returning(['id', 'email', 'first_name', 'last_name', 'organization'])
    .executeTakeFirstOrThrow();
}

export function findAccount(db: Database, email: string): Promise<Account | undefined> {
  return db.selectFrom('users').selectAll().where('email', '=', email).executeTakeFirst();
}

export async function hasUsers(db: Database): Promise<boolean> {
  return (await db.selectFrom('users').select('id').limit(1).executeTakeFirst()) !== undefined;
}

export async function markVerified(db: Database, userId: string): Promise<void> {
  await db
    .updateTable('users')
    .set({ verified_at: now() })
    .where('id', '=', userId)
    .where('verified_at', 'is', null)
    .execute();
}

/**
 * Call it in a transaction. It ends the user's sessions and reset links, and confirms the address, since
 * whoever may set the password has the mailbox, the old password or the server itself.
 */
export async function replacePassword(db: Database, userId: string, passwordHash: string): Promise<void> {
  await db.updateTable('users').set({ password_hash: passwordHash }).where('id', '=', userId).execute();
  await db.deleteFrom('user_tokens').where('user_id', '=', userId).execute();
  await markVerified(db, userId);
}
