import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';

/** @param {string} name a program of PostgreSQL's or SeaweedFS's @returns {string | undefined} */
export function findProgram(name) {
  const { ENGINES_DIR, PATH = '' } = process.env;
  const folders = ENGINES_DIR ? [join(ENGINES_DIR, 'bin')] : PATH.split(delimiter);
  return folders.map((folder) => join(folder, name)).find((path) => existsSync(path));
}

const lacking = ['initdb', 'postgres', 'weed'].filter((name) => !findProgram(name));

/** Why the tests on PostgreSQL and S3 skip, or undefined when they run. */
export const withoutEngines =
  lacking.length > 0
    ? `needs PostgreSQL and SeaweedFS (not on PATH or in ENGINES_DIR/bin: ${lacking.join(', ')})`
    : undefined;
