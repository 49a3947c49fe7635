// SQLite runs one transaction at a time. PostgreSQL does not, so one that writes what it has decided from a read
// takes a lock first. Each lasts until the transaction ends.
import { PostgresAdapter, sql, type SelectQueryBuilder } from 'kysely';
import type { Database, Tables } from './tables';

function isConcurrent(db: Database): boolean {
  return db.getExecutor().adapter instanceof PostgresAdapter;
}

/** Transactions that name the same thing go on from here one after the other. */
export async function takeTurns(db: Database, thing: string): Promise<void> {
  if (isConcurrent(db)) await sql`select pg_advisory_xact_lock(hashtextextended(${thing}, 0))`.execute(db);
}

/** Until then no other transaction changes these rows, or adds one that refers to them. */
export async function lockRows<Table extends keyof Tables>(
  db: Database,
  rows: SelectQueryBuilder<Tables, Table, object>,
): Promise<void> {
  if (isConcurrent(db)) await rows.select(sql.lit(1).as('locked')).forUpdate().execute();
}
