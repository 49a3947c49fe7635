import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { DATABASE_FILE } from '../store/store';
import type { StoreSettings } from '../store/storeSettings';

/** For a command that works on a server's data, and must not start an empty installation beside it. */
export function requireDatabase({ DATA_DIR, DATABASE_URL }: StoreSettings): void {
  if (DATABASE_URL || existsSync(join(DATA_DIR, DATABASE_FILE))) return;
  throw new Error(
    `There is no database in "${DATA_DIR}". Set DATA_DIR or DATABASE_URL as the server has it.`,
  );
}
