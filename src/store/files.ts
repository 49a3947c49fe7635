import { randomUUID } from 'node:crypto';
import { StoredFile, type FileNotes } from '../contracts/files';
import type { FileIndex } from '../model/files/fileIndex';
import type { CheckedIndex } from '../graphs/fileCheck';
import { storeAutoMap } from './graphMappings';
import { addToCount, idsOnPage, readCount, type Page } from './lists';
import { adoptBlob, releaseBlobs } from './looseBlobs';
import { searchForm, searchNames } from './nameSearch';
import type { Database, Tables } from './tables';
import { now } from './time';

export type FileRow = Tables['files'];

export function describeFile(row: FileRow): StoredFile {
  return StoredFile.parse({
    ...JSON.parse(row.notes),
    id: row.id,
    original_file: row.name,
    original_name: row.name,
    original_size: Number(row.size),
    uploaded_on: row.created_at,
    last_update_time: row.updated_at,
    file_source: row.source,
    graphs: JSON.parse(row.graphs),
  });
}

export interface NewFile extends Pick<FileRow, 'workspace_id' | 'blob_key' | 'name' | 'size' | 'source'> {
  notes: FileNotes;
  index: CheckedIndex;
}

/** Call it in a transaction, once the blob is safely stored. */
export async function insertFile(
  db: Database,
  { notes, index: checked, ...file }: NewFile,
): Promise<FileRow> {
  const { autoMap, twin, ...index } = checked;
  const createdAt = now();
  const row = {
    ...file,
    id: randomUUID(),
    search_name: searchForm(file.name),
    notes: JSON.stringify({ ...notes, twin }),
    graphs: '[]',
    auto_map_version: 0,
    created_at: createdAt,
    updated_at: createdAt,
  };
  await adoptBlob(db, file.blob_key);
  await db.insertInto('files').values(row).execute();
  await addToCount(db, file.workspace_id, 'file_count', 1);
  await db
    .insertInto('file_indexes')
    .values({ file_id: row.id, text: JSON.stringify(index) })
    .execute();
  return (autoMap && (await storeAutoMap(db, row.id, autoMap))) ?? row;
}

export async function pageOfFiles(
  db: Database,
  workspaceId: string,
  query: Page & { search?: string },
): Promise<{ count: number; results: StoredFile[] }> {
  const all = db.selectFrom('files').select('id').where('workspace_id', '=', workspaceId);
  const found = query.search ? await searchNames(all, query.search, query) : undefined;
  const count = found?.count ?? (await readCount(db, workspaceId, 'file_count'));
  const ids = found?.ids ?? idsOnPage(all, count, query);
  if (Array.isArray(ids) && ids.length === 0) return { count, results: [] };
  const rows = await db
    .selectFrom('files')
    .selectAll()
    .where('id', 'in', ids)
    .orderBy('created_at', 'desc')
    .orderBy('id', 'desc')
    .execute();
  return { count, results: rows.map(describeFile) };
}

export function findFile(db: Database, workspaceId: string, id: string): Promise<FileRow | undefined> {
  return db
    .selectFrom('files')
    .selectAll()
    .where('workspace_id', '=', workspaceId)
    .where('id', '=', id)
    .executeTakeFirst();
}

export async function indexOfFile(db: Database, id: string): Promise<FileIndex | undefined> {
  const row = await db.selectFrom('file_indexes').select('text').where('file_id', '=', id).executeTakeFirst();
  return row && JSON.parse(row.text);
}

export async function replaceIndex(db: Database, id: string, index: FileIndex): Promise<void> {
  await db
    .updateTable('file_indexes')
    .set({ text: JSON.stringify(index) })
    .where('file_id', '=', id)
    .execute();
}

/** Call it in a transaction, and sweep afterwards to free the space. False when there is no such file. */
export async function removeFile(db: Database, workspaceId: string, id: string): Promise<boolean> {
  const removed = await db
    .deleteFrom('files')
    .where('workspace_id', '=', workspaceId)
    .where('id', '=', id)
    .returning('blob_key')
    .execute();
  if (removed.length === 0) return false;
  await releaseBlobs(db, removed);
  await addToCount(db, workspaceId, 'file_count', -1);
  return true;
}
