import { sql, type Kysely } from 'kysely';

/** Each earlier run gets the name that its output file already has: its twin's, and the start of its id. */
export async function up(db: Kysely<unknown>): Promise<void> {
  for (const name of ['name', 'search_name']) {
    await db.schema
      .alterTable('simulations')
      .addColumn(name, 'text', (column) => column.notNull().defaultTo(''))
      .execute();
  }
  const { rows } = await sql<{ choice: string }>`select distinct choice from simulations`.execute(db);
  for (const { choice } of rows) {
    const { digital_twin: twin, preset } = JSON.parse(choice);
    const device = twin.name.replace(/\(.*\)|[^\p{L}\p{N}-]/gu, ' ').replace(/ +/g, ' ');
    const start = `${device.trim()} `.trimStart();
    const [before, after] = [start, `\n${twin.name}\n${preset?.name ?? ''}`].map((text) =>
      text.normalize('NFC').toLowerCase(),
    );
    await sql`update simulations
      set name = ${start} || substr(id, 1, 8), search_name = ${before} || substr(id, 1, 8) || ${after}
      where choice = ${choice}`.execute(db);
  }
}
