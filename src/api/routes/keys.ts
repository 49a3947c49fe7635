import { notFound } from '../../contracts/errors';
import { createKey, listKeys, revokeKey } from '../../contracts/keys';
import { issueKey, keysOf, removeKey } from '../../store/apiKeys';
import type { Context } from '../context';
import type { Serve } from '../serve';

export function serveKeys(serve: Serve, { store: { db } }: Context): void {
  serve(listKeys, ({ user, params }) => keysOf(db, params.workspaceId, user.id));

  serve(createKey, async ({ user, params, body }) => ({
    ...(await issueKey(db, params.workspaceId, user.id, body.alias)),
    workspace: params.workspaceId,
  }));

  serve(revokeKey, async ({ user, params }) => {
    if (!(await removeKey(db, params.workspaceId, user.id, params.keyId))) throw notFound('API key');
  });
}
