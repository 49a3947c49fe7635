import { randomUUID } from 'node:crypto';
import type { User } from '../contracts/auth';
import type { ApiKey } from '../contracts/keys';
import { precompiled } from './precompiled';
import { hashSecret, newSecret } from './secrets';
import type { Database } from './tables';
import { now } from './time';
import { USER_COLUMNS } from './users';

/** Lets people and secret scanners recognise a key. */
const PREFIX = 'spx_';

export async function issueKey(
  db: Database,
  workspaceId: string,
  userId: string,
  alias: string,
): Promise<ApiKey & { key: string }> {
  const key = PREFIX + newSecret();
  const listed = { id: randomUUID(), alias, created_at: now() };
  await db
    .insertInto('api_keys')
    .values({ ...listed, workspace_id: workspaceId, user_id: userId, key_hash: hashSecret(key) })
    .execute();
  return { ...listed, key };
}

export function keysOf(db: Database, workspaceId: string, userId: string): Promise<ApiKey[]> {
  return db
    .selectFrom('api_keys')
    .select(['id', 'alias', 'created_at'])
    .where('workspace_id', '=', workspaceId)
    .where('user_id', '=', userId)
    .orderBy('created_at', 'desc')
    .execute();
}

const selectMaker = precompiled((db, { hash }: { hash: string }) =>
  db
    .selectFrom('api_keys')
    .innerJoin('users', 'users.id', 'api_keys.user_id')
    .select(['workspace_id', ...USER_COLUMNS])
    .where('key_hash', '=', hash),
);

export async function makerOfKey(
  db: Database,
  key: string,
): Promise<(User & { workspace_id: string }) | undefined> {
  return (await selectMaker(db, { hash: hashSecret(key) })).rows[0];
}

/** False when the member has no such key. */
export async function removeKey(
  db: Database,
  workspaceId: string,
  userId: string,
  id: string,
): Promise<boolean> {
  const result = await db
    .deleteFrom('api_keys')
    .where('workspace_id', '=', workspaceId)
    .where('user_id', '=', userId)
    .where('id', '=', id)
    .executeTakeFirst();
  return result.numDeletedRows > 0;
}
