import { createRequire } from 'node:module';
import { dirname } from 'node:path';
import Sqlite from 'better-sqlite3';

/**
 * Says what to run if SQLite's binary is missing, as when npm blocks install scripts, or was made for another Node.
 * The command works in any kind of installation and with any npm, which `npm rebuild` does not.
 */
export function requireSqliteBinary(): void {
  try {
    new Sqlite(':memory:').close();
  } catch (cause) {
    const folder = dirname(createRequire(import.meta.url).resolve('better-sqlite3/package.json'));
    throw new Error(
      `SQLite is not built for this Node (${process.version}). Run this, and then try again:\n` +
        `  npm run install --prefix "${folder}"`,
      { cause },
    );
  }
}
