import type { Collaborator, WorkspaceAccess } from '../contracts/workspaces';
import type { GuestRole, Role } from '../model/platform/roles';
import { precompiled } from './precompiled';
import type { Database } from './tables';
import { now } from './time';
import { USER_COLUMNS } from './users';

export interface Standing {
  access: WorkspaceAccess;
  role: Role | null;
}

const selectStanding = precompiled((db, { workspaceId, userId }: { workspaceId: string; userId: string }) =>
  db
    .selectFrom('workspaces')
    .leftJoin('members', (join) =>
      join.onRef('workspace_id', '=', 'workspaces.id').on('user_id', '=', userId),
    )
    .select(['access', 'role'])
    .where('workspaces.id', '=', workspaceId),
);

/** What decides a user's rights in a workspace; undefined when there is no such workspace. */
export async function standingIn(
  db: Database,
  workspaceId: string,
  userId: string | undefined,
): Promise<Standing | undefined> {
  return (await selectStanding(db, { workspaceId, userId: userId ?? '' })).rows[0];
}

export async function workspaceIdsOf(db: Database, userId: string): Promise<string[]> {
  const rows = await db.selectFrom('members').select('workspace_id').where('user_id', '=', userId).execute();
  return rows.map((row) => row.workspace_id);
}

export async function firstJoinedAsGuest(db: Database, userId: string): Promise<string | undefined> {
  const row = await db
    .selectFrom('members')
    .select('workspace_id')
    .where('user_id', '=', userId)
    .where('role', '!=', 'OWNER')
    .orderBy('created_at')
    .limit(1)
    .executeTakeFirst();
  return row?.workspace_id;
}

/** The members of each workspace in order of joining, which puts the owner first. */
export async function membersOf(db: Database, workspaceIds: string[]): Promise<Map<string, Collaborator[]>> {
  const rows = await db
    .selectFrom('members')
    .innerJoin('users', 'users.id', 'members.user_id')
    .select(['workspace_id', 'role', ...USER_COLUMNS])
    .where('workspace_id', 'in', workspaceIds)
    .orderBy('members.created_at')
    .execute();
  const members = new Map<string, Collaborator[]>();
  for (const { workspace_id, role, ...user } of rows) {
    if (!members.has(workspace_id)) members.set(workspace_id, []);
    members.get(workspace_id)!.push({ id: user.id, user, role });
  }
  return members;
}

export async function addMember(
  db: Database,
  workspaceId: string,
  userId: string,
  role: Role,
): Promise<void> {
  await db
    .insertInto('members')
    .values({ workspace_id: workspaceId, user_id: userId, role, created_at: now() })
    .execute();
}

export async function setGuestRole(
  db: Database,
  workspaceId: string,
  userId: string,
  role: GuestRole,
): Promise<void> {
  await db
    .updateTable('members')
    .set({ role })
    .where('workspace_id', '=', workspaceId)
    .where('user_id', '=', userId)
    .where('role', '!=', 'OWNER')
    .execute();
}

/** False when there is no such guest. */
export async function removeGuest(db: Database, workspaceId: string, userId: string): Promise<boolean> {
  const result = await db
    .deleteFrom('members')
    .where('workspace_id', '=', workspaceId)
    .where('user_id', '=', userId)
    .where('role', '!=', 'OWNER')
    .executeTakeFirst();
  return result.numDeletedRows > 0;
}
