import { existsSync, readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { describe, test } from 'vitest';

/** Other people's files and reference results lie beside the checkout, not in it. */
export const sharedPath = (path: string) => resolve(process.env.SHARED_DIR ?? '../shared', path);
export const readSharedJson = (path: string) => JSON.parse(readFileSync(sharedPath(path), 'utf8'));

export const hasShared = existsSync(sharedPath('.'));

export function describeWithShared(name: string, suite: () => void) {
  if (hasShared) describe(name, suite);
  else describe(name, (test) => test.skip('skipped: needs the files of ../shared', () => {}));
}

/** A test that makes files of its own where ../shared is absent. By its tag, `.ci/run` runs it both ways. */
export function testWithStandIn(name: string, body: (hasShared: boolean) => Promise<void> | void) {
  const title = hasShared ? name : `${name} (on stand-ins, since ../shared is absent)`;
  test(title, { tags: ['stand-in'] }, () => body(hasShared));
}
