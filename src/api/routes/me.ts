import { createHash } from 'node:crypto';
import { refusal } from '../../contracts/errors';
import { readPreferences, readReplicas, savePreferences, saveReplicas } from '../../contracts/me';
import { NO_PREFERENCES } from '../../model/platform/preferences';
import type { DocumentKind } from '../../store/tables';
import { readDocument, saveDocument, swapDocument } from '../../store/userDocuments';
import type { Context } from '../context';
import type { Serve } from '../serve';

const UNSAVED: Record<DocumentKind, string> = { preferences: NO_PREFERENCES, replicas: '' };

const revisionOf = (text: string): string => createHash('sha256').update(text).digest('base64url');

export function serveMe(serve: Serve, { store: { db } }: Context): void {
  async function save(
    userId: string,
    kind: DocumentKind,
    text: string,
    ifRevision?: string | null,
  ): Promise<void> {
    if (ifRevision === undefined || ifRevision === null) return saveDocument(db, userId, kind, text);
    const before = await readDocument(db, userId, kind);
    const isCurrent = revisionOf(before ?? UNSAVED[kind]) === ifRevision;
    if (!isCurrent || !(await swapDocument(db, userId, kind, before, text)))
      throw refusal(409, 'stale_revision', `Your ${kind} have changed since that revision. Read them again.`);
  }

  serve(readPreferences, async ({ user }) => {
    const preferences = (await readDocument(db, user.id, 'preferences')) ?? UNSAVED.preferences;
    return { preferences, revision: revisionOf(preferences) };
  });

  serve(savePreferences, async ({ user, body: { preferences, if_revision } }) => {
    await save(user.id, 'preferences', preferences, if_revision);
    return { preferences, revision: revisionOf(preferences) };
  });

  serve(readReplicas, async ({ user }) => {
    const persistence = (await readDocument(db, user.id, 'replicas')) ?? UNSAVED.replicas;
    return { persistence, revision: revisionOf(persistence) };
  });

  serve(saveReplicas, async ({ user, body: { persistence, if_revision } }) => {
    await save(user.id, 'replicas', persistence, if_revision);
    return { persistence, revision: revisionOf(persistence) };
  });
}
