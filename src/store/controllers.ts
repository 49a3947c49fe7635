import { randomUUID } from 'node:crypto';
import {
  CONTROLLER_FORMAT_VERSION,
  type ControllerSummary,
  type StoredController,
} from '../contracts/controllers';
import type { Database } from './tables';
import { now } from './time';

const LISTED = ['id', 'name', 'digital_twin', 'created_at'] as const;

export function controllersOf(db: Database, workspaceId: string): Promise<ControllerSummary[]> {
  return db
    .selectFrom('controllers')
    .select(LISTED)
    .where('workspace_id', '=', workspaceId)
    .orderBy('created_at', 'desc')
    .execute();
}

export async function findController(
  db: Database,
  workspaceId: string,
  id: string,
): Promise<StoredController | undefined> {
  const row = await db
    .selectFrom('controllers')
    .select([...LISTED, 'format_version', 'settings'])
    .where('workspace_id', '=', workspaceId)
    .where('id', '=', id)
    .executeTakeFirst();
  return row && { ...row, settings: JSON.parse(row.settings) };
}

/** Nothing if its twin already has one of that name. */
export function insertController(
  db: Database,
  workspaceId: string,
  { name, digital_twin, settings }: Pick<StoredController, 'name' | 'digital_twin' | 'settings'>,
): Promise<ControllerSummary | undefined> {
  return db
    .insertInto('controllers')
    .values({
      id: randomUUID(),
      workspace_id: workspaceId,
      name,
      digital_twin,
      format_version: CONTROLLER_FORMAT_VERSION,
      settings: JSON.stringify(settings),
      created_at: now(),
    })
    .onConflict((conflict) => conflict.doNothing())
    .returning(LISTED)
    .executeTakeFirst();
}

export async function removeController(db: Database, workspaceId: string, id: string): Promise<boolean> {
  const result = await db
    .deleteFrom('controllers')
    .where('workspace_id', '=', workspaceId)
    .where('id', '=', id)
    .executeTakeFirst();
  return result.numDeletedRows > 0;
}
