// Tells what in a drawing is still as its twin has it.
import type { Drawing, Shape } from '../replica/drawing';
import { drawingSettings, shapeSettings, withSettings } from './physics';

/** FNV-1a of a value's JSON. */
function fingerprint(value: unknown): string {
  const text = JSON.stringify(value);
  let hash = 0x811c9dc5;
  for (let i = 0; i < text.length; i++) hash = Math.imul(hash ^ text.charCodeAt(i), 0x01000193);
  return (hash >>> 0).toString(36);
}

const placeOf = (drawing: Drawing, { points }: Shape): string =>
  fingerprint([drawingSettings(drawing).origin?.key, points.map(({ x, y }) => [x, y])]);

function contentOf(drawing: Drawing): string {
  const { plasmaCurrent, toroidalField } = drawingSettings(drawing);
  const sorted = (members: object | null): unknown => Object.entries(members ?? {}).sort();
  return fingerprint([
    drawing.shapes.map((shape) => [
      placeOf(drawing, shape),
      sorted(shape.metadata),
      sorted(shapeSettings(shape)),
    ]),
    sorted({ ...drawing.plasmaShape, show: true }),
    [plasmaCurrent, toroidalField],
  ]);
}

/** Records a drawing, and each of its shapes, as its twin's own. */
export function markInherited(drawing: Drawing): Drawing {
  const shapes = drawing.shapes.map((shape) => withSettings(shape, { inherited: placeOf(drawing, shape) }));
  return withSettings({ ...drawing, shapes }, { inherited: contentOf({ ...drawing, shapes }) });
}

const indexes = new WeakMap<Drawing['shapes'], Map<string, Shape>>();

/** Whether these shapes all lie where the drawing's twin has them, so that a rule they break only warns. */
export function isInherited(drawing: Drawing, shapeIds: readonly string[]): boolean {
  if (!drawingSettings(drawing).origin) return false;
  const byId = indexes.get(drawing.shapes) ?? new Map(drawing.shapes.map((shape) => [shape.id, shape]));
  indexes.set(drawing.shapes, byId);
  const places = shapeIds.map((id) => {
    const shape = byId.get(id);
    const inherited = shape && shapeSettings(shape).inherited;
    return shape && inherited === placeOf(drawing, shape) ? inherited : undefined;
  });
  // A copy that lies on its original has the same record.
  return !places.includes(undefined) && new Set(places).size === places.length;
}

/** Whether nothing that a run depends on has changed since the twin was opened. */
export function isUntouched(drawing: Drawing): boolean {
  return drawingSettings(drawing).inherited === contentOf(drawing);
}
