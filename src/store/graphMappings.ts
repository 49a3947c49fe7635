import { uniqBy } from 'es-toolkit';
import { GRAPH_TEMPLATES } from '../graphs/catalogue';
import {
  AUTO_MAP_VERSION,
  MAPPING_VERSION,
  type AutoMap,
  type CheckedMapping,
  type FileMappings,
  type MappingOffer,
} from '../graphs/mapping';
import { NO_SURVEYS } from '../model/files/surveys';
import type { MappingOrigin, StoredSearch } from './graphTables';
import type { Database, Tables } from './tables';
import { now } from './time';

type FileRow = Tables['files'];

/** Of the newest mappings by hand in a workspace, this many are tried on another file. */
const RECENT_MAPPINGS = 1000;
const OFFERS_TRIED = 200;

function rowOf(
  fileId: string,
  graphId: string,
  origin: MappingOrigin,
  checked: CheckedMapping,
): Tables['graph_mappings'] {
  const text = JSON.stringify(checked);
  return {
    file_id: fileId,
    graph_id: graphId,
    origin,
    format_version: MAPPING_VERSION,
    text,
    updated_at: now(),
  };
}

/** In the order of the catalogue. */
export async function mappingsOf(db: Database, fileId: string): Promise<FileMappings> {
  const rows = await db
    .selectFrom('graph_mappings')
    .select(['graph_id', 'text'])
    .where('file_id', '=', fileId)
    .where('origin', '!=', 'guess')
    .execute();
  const stored = new Map(
    rows.map(({ graph_id, text }) => [graph_id, (JSON.parse(text) as CheckedMapping).mapping]),
  );
  return Object.fromEntries(
    GRAPH_TEMPLATES.flatMap(({ id }) => (stored.get(id)?.length ? [[id, stored.get(id)!]] : [])),
  );
}

/** The file's row is written first, which makes two changes of one file take turns. Undefined if it is gone. */
async function changeMappings(
  db: Database,
  fileId: string,
  columns: Partial<FileRow>,
  change: () => Promise<unknown>,
): Promise<FileRow | undefined> {
  const update = (values: Partial<FileRow>): Promise<FileRow | undefined> =>
    db.updateTable('files').set(values).where('id', '=', fileId).returningAll().executeTakeFirst();
  if (!(await update(columns))) return undefined;
  await change();
  return update({ graphs: JSON.stringify(Object.keys(await mappingsOf(db, fileId))) });
}

export async function searchOf(db: Database, fileId: string): Promise<StoredSearch> {
  const row = await db
    .selectFrom('file_indexes')
    .select('search')
    .where('file_id', '=', fileId)
    .executeTakeFirst();
  const stored: StoredSearch | null = JSON.parse(row?.search ?? 'null');
  return stored?.version === AUTO_MAP_VERSION
    ? stored
    : { version: AUTO_MAP_VERSION, certain: {}, surveys: NO_SURVEYS };
}

/** Call it in a transaction. It leaves what was mapped by hand. A search that is not complete removes no mapping. */
export function storeAutoMap(
  db: Database,
  fileId: string,
  { certain, guessed, surveys = NO_SURVEYS, complete }: AutoMap,
): Promise<FileRow | undefined> {
  const rows = [
    ...Object.entries(certain).map(([graphId, checked]) => rowOf(fileId, graphId, 'layout', checked)),
    ...Object.entries(guessed).map(([graphId, checked]) => rowOf(fileId, graphId, 'guess', checked)),
  ];
  const search = JSON.stringify({ version: AUTO_MAP_VERSION, certain, surveys } satisfies StoredSearch);
  return changeMappings(db, fileId, { auto_map_version: complete ? AUTO_MAP_VERSION : 0 }, async () => {
    await db.updateTable('file_indexes').set({ search }).where('file_id', '=', fileId).execute();
    const automatic = db
      .deleteFrom('graph_mappings')
      .where('file_id', '=', fileId)
      .where('origin', '!=', 'hand');
    if (complete) await automatic.execute();
    if (rows.length === 0) return;
    if (!complete)
      await automatic
        .where(
          'graph_id',
          'in',
          rows.map(({ graph_id }) => graph_id),
        )
        .execute();
    await db
      .insertInto('graph_mappings')
      .values(rows)
      .onConflict((conflict) => conflict.columns(['file_id', 'graph_id']).doNothing())
      .execute();
  });
}

/** Call it in a transaction. */
export function storeMapping(
  db: Database,
  fileId: string,
  graphId: string,
  origin: MappingOrigin,
  checked: CheckedMapping,
): Promise<FileRow | undefined> {
  const row = rowOf(fileId, graphId, origin, checked);
  return changeMappings(db, fileId, { updated_at: row.updated_at }, () =>
    db
      .insertInto('graph_mappings')
      .values(row)
      .onConflict((conflict) => conflict.columns(['file_id', 'graph_id']).doUpdateSet(row))
      .execute(),
  );
}

export interface OfferCandidate extends Omit<MappingOffer, 'mapping'> {
  checked: CheckedMapping;
}

/** What might fit a file's unmapped graphs: the mappings by hand of its workspace, newest first, then its own guesses. */
export async function offerCandidates(db: Database, file: FileRow): Promise<OfferCandidate[]> {
  const own = await db.selectFrom('graph_mappings').selectAll().where('file_id', '=', file.id).execute();
  const settled = new Set(own.filter(({ origin }) => origin !== 'guess').map(({ graph_id }) => graph_id));
  const others = await db
    .selectFrom('graph_mappings')
    .innerJoin('files', 'files.id', 'graph_mappings.file_id')
    .select(['graph_id', 'text', 'files.id', 'files.name'])
    .where('files.workspace_id', '=', file.workspace_id)
    .where('origin', '=', 'hand')
    .orderBy('graph_mappings.updated_at', 'desc')
    .limit(RECENT_MAPPINGS)
    .execute();
  const byHand = uniqBy(
    others.filter(({ graph_id }) => !settled.has(graph_id)),
    ({ graph_id, text }) => graph_id + text,
  )
    .slice(0, OFFERS_TRIED)
    .map(({ graph_id, text, id, name }) => ({ graph: graph_id, text, from: { id, original_name: name } }));
  const guesses = own
    .filter(({ origin }) => origin === 'guess')
    .map(({ graph_id, text }) => ({ graph: graph_id, text, from: null }));
  return [...byHand, ...guesses]
    .map(({ text, ...rest }): OfferCandidate => ({ ...rest, checked: JSON.parse(text) }))
    .filter(({ checked }) => checked.mapping.length > 0);
}
