import { randomBytes } from 'node:crypto';
import type { MachineSummary } from '../contracts/machines';
import { MACHINE_FORMAT_VERSION } from '../formats/machine';
import { describeTwin, type Machine, type Preset } from '../model/machine';
import type { MachineTables } from './machineTables';
import type { Database } from './tables';
import { now } from './time';

/**
 * One immutable version of a machine that was drawn in a workspace. Its key is unique among all twins, built-in
 * ones included, and safe in a URL. It is the twin's id too.
 */
export type WorkspaceTwinSummary = Omit<MachineSummary, 'id' | 'version' | 'created_at' | 'retired_at'>;

export interface WorkspaceTwin extends WorkspaceTwinSummary {
  machine: Machine;
  presets: Preset[];
}

const LISTED = ['key', 'version', 'summary', 'created_at', 'retired_at'] as const;

function toSummary({
  summary,
  ...row
}: Pick<MachineTables['machines'], (typeof LISTED)[number]>): MachineSummary {
  return { ...row, id: row.key, ...JSON.parse(summary) };
}

/** Newest first, without the retired ones. */
export async function listWorkspaceTwins(db: Database, workspaceId: string): Promise<MachineSummary[]> {
  const rows = await db
    .selectFrom('machines')
    .select(LISTED)
    .where('workspace_id', '=', workspaceId)
    .where('retired_at', 'is', null)
    .orderBy('created_at', 'desc')
    .orderBy('version', 'desc')
    .execute();
  return rows.map(toSummary);
}

/** Finds a retired one too, so that its runs can be repeated. */
export async function findWorkspaceTwin(
  db: Database,
  workspaceId: string,
  key: string,
): Promise<(MachineSummary & WorkspaceTwin) | undefined> {
  const row = await db
    .selectFrom('machines')
    .select([...LISTED, 'document'])
    .where('workspace_id', '=', workspaceId)
    .where('key', '=', key)
    .executeTakeFirst();
  if (!row) return undefined;
  const { document, ...listed } = row;
  return { ...toSummary(listed), ...JSON.parse(document) };
}

function newKey(name: string, version: number): string {
  const unaccented = name.normalize('NFKD').replace(/\p{M}/gu, '');
  const words = unaccented
    .toLowerCase()
    .slice(0, 32)
    .match(/[a-z0-9]+/g) ?? ['machine'];
  return [...words, `v${version}`, randomBytes(4).toString('hex')].join('-');
}

/** Stores the next version of the machine's name. */
export async function insertWorkspaceTwin(
  db: Database,
  workspaceId: string,
  given: Machine,
  presets: Preset[],
): Promise<MachineSummary> {
  // A machine that was downloaded carries its version in its name.
  const name = given.name.replace(/(.) \(v\d+\)$/, '$1');
  // Another request may take the same version first.
  for (;;) {
    const { latest } = await db
      .selectFrom('machines')
      .select(({ fn }) => fn.max('version').as('latest'))
      .where('workspace_id', '=', workspaceId)
      .where('name', '=', name)
      .executeTakeFirstOrThrow();
    const version = (latest ?? 0) + 1;
    const machine = { ...given, key: newKey(name, version), name: `${name} (v${version})` };
    const row = await db
      .insertInto('machines')
      .values({
        key: machine.key,
        workspace_id: workspaceId,
        name,
        version,
        format_version: MACHINE_FORMAT_VERSION,
        summary: JSON.stringify({
          name: machine.name,
          fidelity: machine.fidelity,
          description: describeTwin(machine),
          presets: presets.map(({ key, name, description }) => ({ key, name, description })),
        }),
        document: JSON.stringify({ machine, presets }),
        created_at: now(),
      })
      .onConflict((conflict) => conflict.doNothing())
      .returning(LISTED)
      .executeTakeFirst();
    if (row) return toSummary(row);
  }
}

/** False when the workspace has no such machine in use. */
export async function retireWorkspaceTwin(db: Database, workspaceId: string, key: string): Promise<boolean> {
  const result = await db
    .updateTable('machines')
    .set({ retired_at: now() })
    .where('workspace_id', '=', workspaceId)
    .where('key', '=', key)
    .where('retired_at', 'is', null)
    .executeTakeFirst();
  return result.numUpdatedRows > 0;
}
