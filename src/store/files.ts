import { randomUUID } from 'node:crypto';
import { sql } from 'kysely';
import { StoredFile, type FileNotes } from '../model/api/files';
import type { CheckedIndex, FileIndex } from '../model/fileIndex';
import { storeAutoMap } from './graphMappings';
import { adoptBlob, releaseBlobs } from './looseBlobs';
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
  const { autoMap, ...index } = checked;
  const createdAt = now();
  const row = {
    ...file,
    id: randomUUID(),
    search_name: searchForm(file.name),
    notes: JSON.stringify(notes),
    graphs: '[]',
    auto_map_version: 0,
    created_at: createdAt,
    updated_at: createdAt,
  };
  await adoptBlob(db, file.blob_key);
  await db.insertInto('files').values(row).execute();
  await db
    .insertInto('file_indexes')
    .values({ file_id: row.id, text: JSON.stringify(index) })
    .execute();
  return (autoMap && (await storeAutoMap(db, row.id, autoMap))) ?? row;
}

function searchForm(name: string): string {
  return name.normalize('NFC').toLowerCase();
}

export async function pageOfFiles(
  db: Database,
  workspaceId: string,
  { page, page_size, search }: { page: number; page_size: number; search?: string },
): Promise<{ count: number; results: StoredFile[] }> {
  let matches = db.selectFrom('files').where('workspace_id', '=', workspaceId);
  if (search) {
    const pattern = `%${searchForm(search).replace(/[%_!]/g, '!$&')}%`;
    matches = matches.where(sql<boolean>`search_name like ${pattern} escape '!'`);
  }
  const { count } = await matches.select(db.fn.countAll().as('count')).executeTakeFirstOrThrow();
  const rows = await matches
    .selectAll()
    .orderBy('created_at', 'desc')
    .orderBy('id', 'desc')
    .limit(page_size)
    .offset((page - 1) * page_size)
    .execute();
  return { count: Number(count), results: rows.map(describeFile) };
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

/** Call it in a transaction, and sweep afterwards to free the space. False when there is no such file. */
export async function removeFile(db: Database, workspaceId: string, id: string): Promise<boolean> {
  const removed = await db
    .deleteFrom('files')
    .where('workspace_id', '=', workspaceId)
    .where('id', '=', id)
    .returning('blob_key')
    .execute();
  await releaseBlobs(db, removed);
  return removed.length > 0;
}
