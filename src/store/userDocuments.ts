import type { Database, DocumentKind } from './tables';

/** Stored beside each text, so that a release which changes a format can tell the old texts from the new. */
const FORMAT_VERSIONS: Record<DocumentKind, number> = { preferences: 1, replicas: 1 };

export async function readDocument(
  db: Database,
  userId: string,
  kind: DocumentKind,
): Promise<string | undefined> {
  const row = await db
    .selectFrom('user_documents')
    .select('text')
    .where('user_id', '=', userId)
    .where('kind', '=', kind)
    .executeTakeFirst();
  return row?.text;
}

export async function saveDocument(
  db: Database,
  userId: string,
  kind: DocumentKind,
  text: string,
): Promise<void> {
  const document = { format_version: FORMAT_VERSIONS[kind], text };
  await db
    .insertInto('user_documents')
    .values({ user_id: userId, kind, ...document })
    .onConflict((conflict) => conflict.columns(['user_id', 'kind']).doUpdateSet(document))
    .execute();
}

/** Saves only if the stored text is still `before`, which is undefined for none. Returns whether it did. */
export async function swapDocument(
  db: Database,
  userId: string,
  kind: DocumentKind,
  before: string | undefined,
  text: string,
): Promise<boolean> {
  const document = { format_version: FORMAT_VERSIONS[kind], text };
  // One statement each, so the comparison holds across processes too.
  const write =
    before === undefined
      ? db
          .insertInto('user_documents')
          .values({ user_id: userId, kind, ...document })
          .onConflict((conflict) => conflict.columns(['user_id', 'kind']).doNothing())
          .returning('kind')
      : db
          .updateTable('user_documents')
          .set(document)
          .where('user_id', '=', userId)
          .where('kind', '=', kind)
          .where('text', '=', before)
          .returning('kind');
  return (await write.execute()).length > 0;
}
