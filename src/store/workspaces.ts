import { randomUUID } from 'node:crypto';
import {
  DEFAULT_ICON,
  type Collaborator,
  type Workspace,
  type WorkspaceDetails,
} from '../contracts/workspaces';
import { parseJsonObject } from '../model/text/json';
import { lockRows } from './locks';
import { releaseBlobs } from './looseBlobs';
import { addMember, membersOf } from './members';
import { removeSimulations } from './simulations';
import type { Database, Tables } from './tables';
import { now } from './time';

type WorkspaceRow = Tables['workspaces'];

function asSeenBy(userId: string | undefined, row: WorkspaceRow, members: Collaborator[]): Workspace {
  const role = members.find(({ id }) => id === userId)?.role ?? null;
  const { first_name, last_name, email } = members.find(({ id }) => id === row.owner_id)!.user;
  const { icon } = parseJsonObject(row.preferences);
  return {
    ...row,
    icon: typeof icon === 'string' ? icon : DEFAULT_ICON,
    role,
    // A public link must not publish anybody's address.
    owner: { first_name, last_name, email: role ? email : null },
    collaborators: role ? members : [],
  };
}

/** Those of the named workspaces that the user, or an anonymous visitor, may see. Newest first. */
export async function visibleWorkspaces(
  db: Database,
  userId: string | undefined,
  ids: string[],
): Promise<Workspace[]> {
  if (ids.length === 0) return [];
  const rows = await db
    .selectFrom('workspaces')
    .selectAll()
    .where('id', 'in', ids)
    .orderBy('created_at', 'desc')
    .orderBy('id')
    .execute();
  const members = await membersOf(db, ids);
  return rows
    .flatMap((row) => (members.has(row.id) ? asSeenBy(userId, row, members.get(row.id)!) : []))
    .filter(({ role, access }) => role !== null || access === 'READONLY');
}

/** Call it in a transaction. Returns the new id. */
export async function insertWorkspace(
  db: Database,
  ownerId: string,
  details: WorkspaceDetails,
): Promise<string> {
  const id = randomUUID();
  await db
    .insertInto('workspaces')
    .values({
      id,
      owner_id: ownerId,
      name: details.name,
      description: details.description ?? null,
      preferences: details.preferences || '{}',
      access: details.access ?? 'PRIVATE',
      file_count: 0,
      simulation_count: 0,
      created_at: now(),
    })
    .execute();
  await addMember(db, id, ownerId, 'OWNER');
  return id;
}

export async function changeWorkspace(
  db: Database,
  id: string,
  details: Partial<WorkspaceDetails>,
): Promise<void> {
  const { name, description, access, preferences } = details;
  const changes = {
    name,
    description,
    access,
    preferences: preferences === undefined ? undefined : preferences || '{}',
  };
  if (Object.values(changes).every((value) => value === undefined)) return;
  await db.updateTable('workspaces').set(changes).where('id', '=', id).execute();
}

/** Call it in a transaction, and sweep afterwards to free the files' space. */
export async function removeWorkspace(db: Database, id: string): Promise<void> {
  // Nothing may be added to it meanwhile.
  await lockRows(db, db.selectFrom('workspaces').where('id', '=', id));
  await removeSimulations(db, (where) => where('workspace_id', '=', id));
  const files = await db.deleteFrom('files').where('workspace_id', '=', id).returning('blob_key').execute();
  await releaseBlobs(db, files);
  await db.deleteFrom('workspaces').where('id', '=', id).execute();
}
