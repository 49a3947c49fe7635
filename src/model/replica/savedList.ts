// A user's saved replicas: one JSON text that holds a list of { name, data }, where the data is an export.
import { isPlainObject } from 'es-toolkit';
import { parseJson } from '../text/json';

export interface SavedReplica {
  name: string;
  data?: unknown;
}

function entriesOf(text: string): unknown[] {
  const entries = text === '' ? [] : parseJson(text);
  if (!Array.isArray(entries))
    throw new Error('What your account holds is not a list of replicas, so it is left as it is.');
  return entries;
}

const isReplica = (entry: unknown): entry is SavedReplica =>
  isPlainObject(entry) && typeof entry.name === 'string';

/** Names that look the same are the same. */
export const isSameName = (a: string, b: string): boolean => a.normalize().trim() === b.normalize().trim();

const isNamed = (entry: unknown, name: string): entry is SavedReplica =>
  isReplica(entry) && isSameName(entry.name, name);

export const savedReplicas = (text: string): SavedReplica[] => entriesOf(text).filter(isReplica);

/** Adds a replica, or overwrites the one of its name. Entries that mean nothing here are kept. */
export function withReplica(text: string, { name, data }: SavedReplica): string {
  const entries = entriesOf(text);
  const index = entries.findIndex((entry) => isNamed(entry, name));
  if (index < 0) return JSON.stringify([...entries, { name, data }]);
  return JSON.stringify(entries.with(index, { ...(entries[index] as SavedReplica), data }));
}

export function withoutReplica(text: string, name: string): string {
  const entries = entriesOf(text);
  const index = entries.findIndex((entry) => isNamed(entry, name));
  return index < 0 ? text : JSON.stringify(entries.toSpliced(index, 1));
}
