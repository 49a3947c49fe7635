import { sql } from 'kysely';
import type { Database } from '../../src/store/tables';
import { onEngines } from './engines';

/** Returns a function that counts the rows written so far, also by transactions that were rolled back. */
export async function changeCounter(db: Database) {
  if (onEngines) {
    await sql`create sequence changes;
      select nextval('changes');
      create function count_change() returns trigger language plpgsql as
        $$ begin perform nextval('changes'); return null; end $$;
      do $$ declare name text; begin
        for name in select tablename from pg_tables where schemaname = 'public' loop
          execute format('create trigger counted after insert or update or delete on %I
            for each row execute function count_change()', name);
        end loop;
      end $$`.execute(db);
  }
  const count = onEngines
    ? sql<any>`select last_value as n from changes`
    : sql<any>`select total_changes() as n`;
  return async (): Promise<number> => (await count.execute(db)).rows[0].n;
}
