import { randomUUID } from 'node:crypto';
import type { ScenarioSummary, StoredScenario } from '../contracts/scenarios';
import type { Database, Tables } from './tables';
import { now } from './time';

const LISTED = ['id', 'name', 'digital_twin', 'revision', 'updated_at'] as const;

export type ScenarioContent = Pick<Tables['scenarios'], 'name' | 'digital_twin' | 'document'>;
export type ScenarioKey = Pick<Tables['scenarios'], 'workspace_id' | 'id'>;

export function scenariosOf(db: Database, workspaceId: string): Promise<ScenarioSummary[]> {
  return db
    .selectFrom('scenarios')
    .select(LISTED)
    .where('workspace_id', '=', workspaceId)
    .orderBy('updated_at', 'desc')
    .execute();
}

export async function findScenario(db: Database, key: ScenarioKey): Promise<StoredScenario | undefined> {
  const row = await db
    .selectFrom('scenarios')
    .select([...LISTED, 'document'])
    .where((where) => where.and(key))
    .executeTakeFirst();
  if (!row) return undefined;
  const { document, ...summary } = row;
  return { ...summary, scenario: JSON.parse(document) };
}

export function insertScenario(
  db: Database,
  workspaceId: string,
  content: ScenarioContent,
): Promise<ScenarioSummary> {
  return db
    .insertInto('scenarios')
    .values({ ...content, id: randomUUID(), workspace_id: workspaceId, revision: 1, updated_at: now() })
    .returning(LISTED)
    .executeTakeFirstOrThrow();
}

/** Nothing unless it is there at that revision. */
export function replaceScenario(
  db: Database,
  key: ScenarioKey,
  revision: number,
  content: ScenarioContent,
): Promise<ScenarioSummary | undefined> {
  return db
    .updateTable('scenarios')
    .set({ ...content, revision: revision + 1, updated_at: now() })
    .where((where) => where.and({ ...key, revision }))
    .returning(LISTED)
    .executeTakeFirst();
}

export async function removeScenario(db: Database, key: ScenarioKey): Promise<boolean> {
  const result = await db
    .deleteFrom('scenarios')
    .where((where) => where.and(key))
    .executeTakeFirst();
  return result.numDeletedRows > 0;
}
