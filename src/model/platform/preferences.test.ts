import fc from 'fast-check';
import { expect, test } from 'vitest';
import {
  readPreference,
  recentPublicWorkspaces,
  withPreference,
  withVisit,
  type RecentWorkspace,
} from './preferences';

const SEEDED = { seed: 4, numRuns: 200 };

test('anything invalid that was stored falls back to the default', () => {
  const stored = fc.oneof(
    fc.string(),
    fc.json(),
    fc.jsonValue().map((value) => JSON.stringify({ recentPublicWorkspaces: value })),
    fc.json().map((text) => JSON.stringify({ recentPublicWorkspaces: text })),
  );
  fc.assert(
    fc.property(stored, (text) => void expect(readPreference(text, recentPublicWorkspaces)).toEqual([])),
    SEEDED,
  );
});

test('one bad entry spoils neither its neighbours nor the other parts', () => {
  const good = { id: 'a', lastAccessed: 1 };
  const saved = withPreference('{"graphSettings":"not JSON"}', recentPublicWorkspaces, [
    good,
    { id: 7 } as any,
  ]);
  expect(readPreference(saved, recentPublicWorkspaces)).toEqual([good]);
  expect(JSON.parse(saved).graphSettings).toBe('not JSON');
});

test('the five workspaces visited last are kept, newest first', () => {
  fc.assert(
    fc.property(fc.array(fc.constantFrom(...'abcdefgh'), { maxLength: 30, size: 'max' }), (visits) => {
      const recent = visits.reduce<RecentWorkspace[]>((kept, id, time) => withVisit(kept, id, time), []);
      expect(recent.map(({ id }) => id)).toEqual([...new Set(visits.toReversed())].slice(0, 5));
    }),
    SEEDED,
  );
});
