import { isEqual, isPlainObject, union } from 'es-toolkit';
import { graphLayoutSettings, graphSettings } from '../../../graphs/graphSettings';
import { graphSaverPresets, type ImagePresets } from '../../../graphs/imagePreset';
import {
  readPreference,
  recentPublicWorkspaces,
  type PreferencePart,
} from '../../../model/platform/preferences';
import { parseJsonObject } from '../../../model/text/json';

/** What two sides began with, and what each made of it. */
type Versions<Value> = [base: Value, winner: Value, other: Value];

function identity(item: unknown): unknown {
  return isPlainObject(item) ? item.id : item;
}

/** A list of names or of things with ids, in which a place means nothing more than the order. */
function isCollection(value: unknown): value is unknown[] {
  return Array.isArray(value) && value.every((item) => typeof identity(item) === 'string');
}

function mergeEntries(...versions: Versions<Iterable<readonly [unknown, unknown]>>): [unknown, unknown][] {
  const [base, winner, other] = versions.map((entries) => new Map(entries));
  return union([...winner.keys()], [...other.keys()])
    .map((key): [unknown, unknown] => [key, mergeValues(base.get(key), winner.get(key), other.get(key))])
    .filter(([, value]) => value !== undefined);
}

function mergeValues(...[base, winner, other]: Versions<unknown>): unknown {
  if (isEqual(winner, base)) return other;
  if (isEqual(other, base)) return winner;
  if (isPlainObject(winner) && isPlainObject(other)) {
    const before = Object.entries(isPlainObject(base) ? base : {});
    return Object.fromEntries(mergeEntries(before, Object.entries(winner), Object.entries(other)));
  }
  if (isCollection(winner) && isCollection(other)) {
    const keyed = (items: unknown[]): [unknown, unknown][] => items.map((item) => [identity(item), item]);
    const before = keyed(isCollection(base) ? base : []);
    return mergeEntries(before, keyed(winner), keyed(other)).map(([, item]) => item);
  }
  // What one side deleted and the other changed is kept.
  return winner === undefined ? other : winner;
}

/** The selection is a place in the list, so it must follow its preset. */
function mergePresets(...versions: Versions<ImagePresets>): ImagePresets {
  const [base, winner, other] = versions.map((all) => ({ ...all, selected: all.presets[all.selected].id }));
  const merged = mergeValues(base, winner, other) as typeof base;
  const place = merged.presets.findIndex(({ id }) => id === merged.selected);
  return { ...merged, selected: Math.max(0, place) };
}

/**
 * Joins two edits of the same preferences, setting by setting and item by item. Where both changed the same
 * one, `winner` decides.
 */
export function mergePreferences(...texts: Versions<string>): string {
  const [base, winner, other] = texts.map(parseJsonObject);
  const merged = mergeValues(base, winner, other) as Record<string, unknown>;

  function mergePart<Value>(
    part: PreferencePart<Value>,
    merge: (...values: Versions<Value>) => unknown,
  ): void {
    if (winner[part.name] === base[part.name] || other[part.name] === base[part.name]) return;
    // Reading fills in the defaults, which would otherwise look like choices that a side has made.
    const values = texts.map((text) => readPreference(text, part)) as Versions<Value>;
    merged[part.name] = JSON.stringify(part.schema.parse(merge(...values)));
  }
  mergePart(graphLayoutSettings, mergeValues);
  mergePart(graphSettings, mergeValues);
  mergePart(graphSaverPresets, mergePresets);
  mergePart(recentPublicWorkspaces, mergeValues);
  return JSON.stringify(merged);
}
