import { z } from 'zod';
import { parseJson, parseJsonObject } from '../text/json';
import { LIMITS } from './limits';

/** Preferences are one JSON text whose members are JSON texts themselves, so a bad part spoils no other. */
export interface PreferencePart<Value> {
  name: 'graphLayoutSettings' | 'graphSettings' | 'graphSaverPresets' | 'recentPublicWorkspaces';
  /** Must accept anything, giving defaults for what is missing or invalid. */
  schema: z.ZodType<Value>;
}

export const NO_PREFERENCES = '{}';

export function readPreference<Value>(preferences: string, part: PreferencePart<Value>): Value {
  return part.schema.parse(parseJson(parseJsonObject(preferences)[part.name]));
}

/** Other parts pass through untouched, also those that this release does not know. */
export function withPreference<Value>(
  preferences: string,
  part: PreferencePart<Value>,
  value: Value,
): string {
  return JSON.stringify({ ...parseJsonObject(preferences), [part.name]: JSON.stringify(value) });
}

const RecentWorkspace = z.object({ id: z.string().regex(/^[\w-]{1,64}$/), lastAccessed: z.number() });
export type RecentWorkspace = z.infer<typeof RecentWorkspace>;

function newestFirst(recent: RecentWorkspace[]): RecentWorkspace[] {
  return recent
    .toSorted((a, b) => b.lastAccessed - a.lastAccessed)
    .filter(({ id }, position, sorted) => sorted.findIndex((other) => other.id === id) === position)
    .slice(0, LIMITS.recentPublicWorkspaces);
}

export const recentPublicWorkspaces: PreferencePart<RecentWorkspace[]> = {
  name: 'recentPublicWorkspaces',
  schema: z
    .array(z.unknown())
    .max(100)
    .catch([])
    .transform((entries) =>
      newestFirst(entries.flatMap((entry) => RecentWorkspace.safeParse(entry).data ?? [])),
    ),
};

export function withVisit(recent: RecentWorkspace[], id: string, now: number): RecentWorkspace[] {
  const others = newestFirst(recent.filter((entry) => entry.id !== id));
  return [{ id, lastAccessed: now }, ...others].slice(0, LIMITS.recentPublicWorkspaces);
}
