import { randomUUID } from 'node:crypto';
import type { Invite } from '../contracts/collaborators';
import { isPromotion, type GuestRole } from '../model/platform/roles';
import { takeTurns } from './locks';
import { addMember, setGuestRole, standingIn } from './members';
import { hashSecret, newSecret } from './secrets';
import type { Database } from './tables';
import { now, oneMonthAfter } from './time';

const COLUMNS = ['id', 'role', 'created_at', 'expires_at'] as const;

export async function issueInvite(
  db: Database,
  workspaceId: string,
  role: GuestRole,
): Promise<Invite & { token: string }> {
  const token = newSecret();
  const createdAt = now();
  const invite = { id: randomUUID(), role, created_at: createdAt, expires_at: oneMonthAfter(createdAt) };
  await db
    .insertInto('invites')
    .values({ ...invite, workspace_id: workspaceId, token_hash: hashSecret(token) })
    .execute();
  return { ...invite, token };
}

export function openInvites(db: Database, workspaceId: string): Promise<Invite[]> {
  return db
    .selectFrom('invites')
    .select(COLUMNS)
    .where('workspace_id', '=', workspaceId)
    .where('expires_at', '>', now())
    .orderBy('created_at', 'desc')
    .execute();
}

export interface FoundInvite extends Invite {
  workspace_id: string;
  workspace_name: string;
  first_name: string;
  last_name: string;
}

export function findInvite(db: Database, token: string): Promise<FoundInvite | undefined> {
  return db
    .selectFrom('invites')
    .innerJoin('workspaces', 'workspaces.id', 'invites.workspace_id')
    .innerJoin('users', 'users.id', 'workspaces.owner_id')
    .select(['invites.id', 'role', 'invites.created_at', 'expires_at', 'workspace_id'])
    .select(['workspaces.name as workspace_name', 'first_name', 'last_name'])
    .where('token_hash', '=', hashSecret(token))
    .where('expires_at', '>', now())
    .executeTakeFirst();
}

/** False when there is no such invite. */
export async function removeInvite(db: Database, workspaceId: string, id: string): Promise<boolean> {
  const result = await db
    .deleteFrom('invites')
    .where('workspace_id', '=', workspaceId)
    .where('id', '=', id)
    .executeTakeFirst();
  return result.numDeletedRows > 0;
}

/**
 * Call it in a transaction. Returns the workspace's id, or undefined when the invite is not valid. Only the
 * caller whose delete removes the row is admitted, so two at the same moment cannot both be.
 */
export async function redeemInvite(db: Database, token: string, userId: string): Promise<string | undefined> {
  await takeTurns(db, `invites of ${userId}`);
  const invite = await findInvite(db, token);
  if (!invite) return undefined;
  const held = (await standingIn(db, invite.workspace_id, userId))?.role ?? null;
  // An owner who tries out the link must not use it up.
  if (!isPromotion(held, invite.role)) return invite.workspace_id;
  if (!(await removeInvite(db, invite.workspace_id, invite.id))) return undefined;
  await (held ? setGuestRole : addMember)(db, invite.workspace_id, userId, invite.role);
  return invite.workspace_id;
}
