import { invalid, notFound } from '../../contracts/errors';
import {
  createWorkspace,
  deleteWorkspace,
  listWorkspaces,
  NAME_TAKEN,
  readWorkspace,
  updateWorkspace,
  type Workspace,
} from '../../contracts/workspaces';
import { NO_PREFERENCES, readPreference, recentPublicWorkspaces } from '../../model/platform/preferences';
import { isDuplicate } from '../../store/failures';
import { workspaceIdsOf } from '../../store/members';
import type { Database } from '../../store/tables';
import { readDocument } from '../../store/userDocuments';
import { changeWorkspace, insertWorkspace, removeWorkspace, visibleWorkspaces } from '../../store/workspaces';
import { notForKeys } from '../access';
import type { Context } from '../context';
import type { Serve } from '../serve';

export async function workspaceFor(db: Database, userId: string | undefined, id: string): Promise<Workspace> {
  const [workspace] = await visibleWorkspaces(db, userId, [id]);
  if (!workspace) throw notFound('Workspace');
  return workspace;
}

async function ownAndRecentIds(db: Database, userId: string): Promise<string[]> {
  const preferences = (await readDocument(db, userId, 'preferences')) ?? NO_PREFERENCES;
  const recent = readPreference(preferences, recentPublicWorkspaces);
  return [...(await workspaceIdsOf(db, userId)), ...recent.map(({ id }) => id)];
}

function explainDuplicate(error: unknown): never {
  throw isDuplicate(error) ? invalid('name', NAME_TAKEN, 'unique') : error;
}

export function serveWorkspaces(serve: Serve, { store }: Context): void {
  const { db } = store;

  serve(listWorkspaces, async ({ user, keyWorkspaceId }) => {
    const ids = keyWorkspaceId === undefined ? await ownAndRecentIds(db, user.id) : [keyWorkspaceId];
    const all = await visibleWorkspaces(db, user.id, ids);
    return {
      all,
      own: all.filter(({ role }) => role === 'OWNER'),
      guest: all.filter(({ role }) => role === 'EDITOR' || role === 'VIEWER'),
      public: all.filter(({ role }) => role === null),
    };
  });

  serve(createWorkspace, async ({ user, body }) => {
    const id = await store.transaction((db) => insertWorkspace(db, user.id, body)).catch(explainDuplicate);
    return workspaceFor(db, user.id, id);
  });

  serve(readWorkspace, ({ user, params }) => workspaceFor(db, user?.id, params.workspaceId));

  serve(updateWorkspace, async ({ user, keyWorkspaceId, params, body }) => {
    if (keyWorkspaceId !== undefined && body.access !== undefined) {
      // A script may send back what it has read.
      if (body.access !== (await workspaceFor(db, user.id, params.workspaceId)).access) throw notForKeys();
      delete body.access;
    }
    await changeWorkspace(db, params.workspaceId, body).catch(explainDuplicate);
    return workspaceFor(db, user.id, params.workspaceId);
  });

  serve(deleteWorkspace, ({ params }) => store.deletion((db) => removeWorkspace(db, params.workspaceId)));
}
