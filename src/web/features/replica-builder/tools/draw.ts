// The drawing tools: points gather in the draft until they make a shape.
import { kindOf, newShape, type Position } from '../../../../model/replica/drawing';
import type { ElementName } from '../../../../model/replica/elements';
import { editAtOnce } from '../editor/commands';
import { isDrawingTool, refuse, select, type Action, type Editor, type Pointer } from '../editor/state';
import { reveal } from '../editor/view';
import { roundLengthAbove, snapped, toMillimetres } from '../geometry/camera';
import { withFourthCorner } from '../geometry/parallelogram';
import { FEWEST_ANCHORS } from '../geometry/points';
import { cross, distance, minus, tidy } from '../geometry/vectors';
import { locked } from './lock';

/** Two clicks this close are one double click [px]. */
const SAME_SPOT = 3;

/** Where a click would put the next point. Near the first point of a polygon that can close, it is that point. */
export function aim({ camera, draft, tool }: Editor, pointer: Pointer): Position {
  const position = toMillimetres(camera, pointer.pixel);
  if (draft.length === 0) return snapped(camera, position);
  const canClose = isDrawingTool(tool) && draft.length >= FEWEST_ANCHORS;
  if (canClose && distance(position, draft[0]) * camera.zoom <= 1.5 * pointer.reach) return draft[0];
  return locked(snapped(camera, position), draft.at(-1)!, pointer);
}

/** The corners of what a drag draws: an upright rectangle, or an arrow. */
export function sketchedCorners(element: ElementName, from: Position, to: Position): Position[] {
  if (kindOf({ element }) === 'vector') return [from, to];
  return withFourthCorner([from, { x: to.x, y: from.y }, to]);
}

export function finish(
  editor: Editor,
  element: ElementName,
  corners: readonly Position[],
  keepsTool: boolean,
): Editor {
  const [a, b, c] = corners;
  if (kindOf({ element }) === 'parallelogram' && cross(minus(b, a), minus(c, b)) === 0)
    return refuse(editor, 'The corners lie on one line. Choose a point beside it.');
  const shape = newShape(element, corners);
  const added = editAtOnce(editor, { ...editor.drawing, shapes: [...editor.drawing.shapes, shape] });
  if (added.refusal) return added;
  if (keepsTool && element !== 'limiter') return { ...added, draft: [] };
  return select({ ...added, draft: [], tool: 'select' }, [shape.id]);
}

export function closePolygon(editor: Editor, keepsTool = false): Editor {
  const { tool, draft } = editor;
  if (!isDrawingTool(tool) || kindOf({ element: tool }) !== 'polygon') return editor;
  if (draft.length < FEWEST_ANCHORS)
    return refuse(editor, `A polygon needs at least ${FEWEST_ANCHORS} points.`);
  return finish(editor, tool, draft, keepsTool);
}

export function placePoint(editor: Editor, position: Position, keepsTool: boolean): Editor {
  const { tool, draft, camera } = editor;
  if (!isDrawingTool(tool)) return editor;
  const isAt = (point?: Position): boolean => !!point && distance(point, position) * camera.zoom < SAME_SPOT;
  if (isAt(draft[0]) || isAt(draft.at(-1))) return closePolygon(editor, keepsTool);

  const points = [...draft, position];
  const kind = kindOf({ element: tool });
  if (kind === 'point' || (kind === 'vector' && points.length === 2))
    return finish(editor, tool, points, keepsTool);
  if (kind === 'parallelogram' && points.length === 3)
    return finish(editor, tool, withFourthCorner(points), keepsTool);
  return { ...editor, draft: points, cursor: position, refusal: null };
}

/** The least that the keyboard's crosshair moves on the screen [px]. */
const CROSSHAIR_STEP = 4;

/** Moves the keyboard's crosshair by round steps that suit the zoom. */
export const moveCrosshair =
  (steps: Position): Action =>
  (editor) => {
    const step = roundLengthAbove(CROSSHAIR_STEP / editor.camera.zoom);
    const { x, y } = editor.cursor ?? editor.camera.centre;
    const along = (from: number, count: number): number => (Math.round(from / step) + count) * step;
    const cursor = tidy({ x: along(x, steps.x), y: along(y, steps.y) });
    return reveal({ ...editor, cursor }, cursor);
  };
