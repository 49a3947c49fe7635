import { isEqual, isPlainObject, union } from 'es-toolkit';
import type { Drawing, Shape } from './drawing';

function merge(base: unknown, changed: unknown, current: unknown): unknown {
  if (current === base) return changed;
  if (isEqual(changed, base)) return current;
  if (!isPlainObject(changed) || !isPlainObject(current)) return changed;
  const earlier = isPlainObject(base) ? base : {};
  const members = union(Object.keys(current), Object.keys(changed)).map((key) => [
    key,
    merge(earlier[key], changed[key], current[key]),
  ]);
  return Object.fromEntries(members.filter(([, value]) => value !== undefined));
}

/** Ids may be all digits, which an object would put first. */
const keyed = (drawing: Drawing): object => ({
  ...drawing,
  shapes: Object.fromEntries(drawing.shapes.map((shape) => [`#${shape.id}`, shape])),
});

/**
 * Applies to the current drawing what a panel changed in the one that it was shown. Panels run a moment behind
 * the canvas, and a fit takes seconds, so their drawing as a whole could undo later edits.
 */
export function withChanges(shown: Drawing, changed: Drawing, current: Drawing): Drawing {
  if (current === shown) return changed;
  if (current.id !== shown.id) return current;
  const deleted = new Set(shown.shapes.map(({ id }) => id));
  for (const { id } of current.shapes) deleted.delete(id);
  const merged = merge(keyed(shown), keyed(changed), keyed(current)) as Drawing;
  return { ...merged, shapes: Object.values<Shape>(merged.shapes).filter(({ id }) => !deleted.has(id)) };
}
