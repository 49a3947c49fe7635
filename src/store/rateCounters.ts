import { hashSecret } from './secrets';
import type { Database } from './tables';
import { fromNow, now } from './time';

export interface Rate {
  /** What is counted. It is stored as a hash, since it can hold an address or a mistyped password. */
  key: string;
  limit: number;
  windowMs: number;
}

/**
 * Counts one use, in the database so that it holds across restarts and processes. Call it in a transaction.
 * Returns the seconds to wait when the limit is passed.
 */
export async function countUse(db: Database, { key, limit, windowMs }: Rate): Promise<number | undefined> {
  const keyHash = hashSecret(key);
  await db
    .deleteFrom('rate_counters')
    .where('key_hash', '=', keyHash)
    .where('resets_at', '<=', now())
    .execute();
  const counter = await db
    .insertInto('rate_counters')
    .values({ key_hash: keyHash, count: 1, resets_at: fromNow(windowMs) })
    .onConflict((conflict) =>
      conflict.column('key_hash').doUpdateSet((row) => ({ count: row('rate_counters.count', '+', 1) })),
    )
    .returning(['count', 'resets_at'])
    .executeTakeFirstOrThrow();
  return counter.count > limit ? Math.ceil((Date.parse(counter.resets_at) - Date.now()) / 1000) : undefined;
}

/** Call it in a transaction. */
export async function refundUse(db: Database, rates: Rate[]): Promise<void> {
  // A row at a time, since one statement might lock them in another order than a count does.
  for (const { key } of rates) {
    await db
      .updateTable('rate_counters')
      .set((row) => ({ count: row('count', '-', 1) }))
      .where('key_hash', '=', hashSecret(key))
      .where('count', '>', 0)
      .execute();
  }
}
