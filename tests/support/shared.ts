import { existsSync, readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { describe } from 'vitest';

/** Other people's files and reference results lie beside the checkout, not in it. */
export const sharedPath = (path: string) => resolve('../shared', path);
export const readSharedJson = (path: string) => JSON.parse(readFileSync(sharedPath(path), 'utf8'));

export function describeWithShared(name: string, suite: () => void) {
  if (existsSync(sharedPath('.'))) describe(name, suite);
  else describe(name, (test) => test.skip('skipped: needs the files of ../shared', () => {}));
}
