import { readPreferences, readReplicas, savePreferences, saveReplicas } from '../../model/api/me';
import { NO_PREFERENCES } from '../../model/preferences';
import { readDocument, saveDocument } from '../../store/userDocuments';
import type { Context } from '../context';
import type { Serve } from '../serve';

export function serveMe(serve: Serve, { store: { db } }: Context): void {
  serve(readPreferences, async ({ user }) => ({
    preferences: (await readDocument(db, user.id, 'preferences')) ?? NO_PREFERENCES,
  }));

  serve(savePreferences, async ({ user, body }) => {
    await saveDocument(db, user.id, 'preferences', body.preferences);
    return body;
  });

  serve(readReplicas, async ({ user }) => ({
    persistence: (await readDocument(db, user.id, 'replicas')) ?? '',
  }));

  serve(saveReplicas, async ({ user, body }) => {
    await saveDocument(db, user.id, 'replicas', body.persistence);
    return body;
  });
}
