// Tells what in a drawing is still as its twin has it.
import type { Drawing, Position, Shape } from '../../model/replica/drawing';
import { fingerprint } from '../../model/text/fingerprint';
import { drawingSettings, shapeSettings, withSettings } from './physics';

/** Three points that go along with a shape, and so record all that has moved, turned or stretched it [mm]. */
const MARKERS: Position[] = [
  { x: 0, y: 0 },
  { x: 1000, y: 0 },
  { x: 0, y: 1000 },
];
/** [mm] */
const SAME_PLACE = 1e-5;

const placeOf = (drawing: Drawing, { points }: Shape): string =>
  fingerprint([drawingSettings(drawing).origin?.key, points.map(({ x, y }) => [x, y])]);

const markersOf = (shape: Shape): Position[] => shapeSettings(shape).moved ?? MARKERS;

const coincide = (first: Position[], second: Position[]): boolean =>
  first.every(({ x, y }, i) => Math.hypot(x - second[i].x, y - second[i].y) < SAME_PLACE);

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
  const shapes = drawing.shapes.map((shape) =>
    withSettings(shape, { inherited: placeOf(drawing, shape), moved: undefined }),
  );
  return withSettings({ ...drawing, shapes }, { inherited: contentOf({ ...drawing, shapes }) });
}

/** The shape's record, while it has the form that its twin gave it. */
function recordOf(drawing: Drawing, shape: Shape | undefined): string | undefined {
  const inherited = shape && shapeSettings(shape).inherited;
  return inherited && inherited === placeOf(drawing, shape) ? inherited : undefined;
}

/** Moves a shape as a whole, and with it the record of what it inherited. */
export function carried(drawing: Drawing, shape: Shape, move: (position: Position) => Position): Shape {
  const moved = { ...shape, points: shape.points.map((point) => ({ ...point, ...move(point) })) };
  if (!recordOf(drawing, shape)) return moved;
  const markers = markersOf(shape).map(move);
  return withSettings(moved, {
    inherited: placeOf(drawing, moved),
    moved: coincide(markers, MARKERS) ? undefined : markers,
  });
}

const indexes = new WeakMap<Drawing['shapes'], Map<string, Shape>>();

/** Whether these shapes lie towards each other as the twin has them, so that a rule they break only warns. */
export function isInherited(drawing: Drawing, shapeIds: readonly string[]): boolean {
  if (!drawingSettings(drawing).origin) return false;
  const byId = indexes.get(drawing.shapes) ?? new Map(drawing.shapes.map((shape) => [shape.id, shape]));
  indexes.set(drawing.shapes, byId);
  const records = shapeIds.map((id) => recordOf(drawing, byId.get(id)));
  // A copy that lies on its original has the same record.
  if (records.includes(undefined) || new Set(records).size < records.length) return false;
  const [first, ...others] = shapeIds.map((id) => markersOf(byId.get(id)!));
  return others.every((markers) => coincide(markers, first));
}

/** Whether nothing that a run depends on has changed since the twin was opened. */
export function isUntouched(drawing: Drawing): boolean {
  return drawingSettings(drawing).inherited === contentOf(drawing);
}
