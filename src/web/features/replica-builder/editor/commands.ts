// What buttons and keys do to the drawing and the selection.
import { isEqual } from 'es-toolkit';
import { newId, newShape, type Drawing, type Position, type Shape } from '../../../../model/replica/drawing';
import { FEWEST_ANCHORS, withoutPoint } from '../geometry/points';
import { mirrorInMidplane, shift, transformed, type Transform } from '../geometry/transforms';
import { snapshot } from './history';
import {
  edit,
  hasLimiter,
  NOTHING,
  refuse,
  select,
  selectedShapes,
  withShapes,
  withTransform,
  type Action,
  type Editor,
  type Tool,
} from './state';
import { fitAll, revealSelection } from './view';

/** 20 mm to the right and down. */
const PASTE_OFFSET: Position = { x: 20, y: -20 };
export const ONE_LIMITER = 'Only one limiter may exist.';

/** An edit that is a step of the history by itself, however soon others follow. */
export const editAtOnce = (editor: Editor, drawing: Drawing): Editor =>
  snapshot(edit(snapshot(editor), drawing));

/** A change that arrives during a drag, such as a finished fit, also goes into what the drag starts from. */
export const changeDrawing =
  (change: (drawing: Drawing) => Drawing): Action =>
  (editor) => {
    const { gesture, drawing } = editor;
    if (!gesture || !('before' in gesture)) return edit(editor, change(drawing));
    return edit({ ...editor, gesture: { ...gesture, before: change(gesture.before) } }, change(drawing));
  };

export const changeShapes = (ids: readonly string[], change: (shape: Shape) => Shape): Action =>
  changeDrawing((drawing) => withShapes(drawing, ids, change));

export const moveSelection =
  (by: Position): Action =>
  (editor) =>
    edit(editor, withTransform(editor.drawing, editor.selection, shift(by)));

/** Drops the gesture under way, and whatever it has changed. */
export const cancelGesture: Action = (editor) => {
  const { gesture } = editor;
  if (gesture?.kind === 'band') return select({ ...editor, gesture: null }, gesture.earlier);
  return {
    ...editor,
    gesture: null,
    drawing: gesture && 'before' in gesture ? gesture.before : editor.drawing,
  };
};

export const putDownTool: Action = (editor) =>
  select({ ...cancelGesture(editor), tool: 'select', draft: [], refusal: null }, []);

/** Choosing the tool in hand again puts it down, with its unfinished shape. */
export const chooseTool =
  (tool: Tool): Action =>
  (editor) => {
    if (tool === 'limiter' && hasLimiter(editor.drawing)) return refuse(editor, ONE_LIMITER);
    const selection = tool === 'select' || tool === 'pan' ? editor.selection : [];
    const chosen = tool === editor.tool ? 'select' : tool;
    return select({ ...putDownTool(editor), tool: chosen, hover: NOTHING }, selection);
  };

export const openDrawing =
  (drawing: Drawing): Action =>
  (editor) =>
    fitAll(editAtOnce(putDownTool(editor), drawing));

/** In place of the drawing's own. @param outline in metres */
export function setLimiter(outline: readonly (readonly number[])[]): Action {
  const all = outline.map(([r, z]) => ({ x: 1e3 * r, y: 1e3 * z }));
  const corners = all.filter((corner, i) => !isEqual(corner, all[(i + 1) % all.length]));
  return (editor) => {
    if (corners.length < 3) return refuse(editor, 'The file has no limiter.');
    const others = editor.drawing.shapes.filter(({ element }) => element !== 'limiter');
    return openDrawing({ ...editor.drawing, shapes: [...others, newShape('limiter', corners)] })(editor);
  };
}

export const selectShapes =
  (ids: readonly string[]): Action =>
  (editor) =>
    select(putDownTool(editor), ids);

export const toggleSelected =
  (id: string): Action =>
  (editor) => {
    const { selection } = editor;
    const toggled = selection.includes(id) ? selection.filter((each) => each !== id) : [...selection, id];
    return selectShapes(toggled)(editor);
  };

export const selectAll: Action = (editor) => selectShapes(editor.drawing.shapes.map(({ id }) => id))(editor);

export const selectNeighbour =
  (step: 1 | -1): Action =>
  (editor) => {
    const { shapes } = editor.drawing;
    const index = shapes.findIndex(({ id }) => id === editor.selection.at(-1));
    const next = shapes.at(index < 0 ? Math.min(0, step) : (index + step) % shapes.length);
    return next ? revealSelection(selectShapes([next.id])(editor)) : editor;
  };

export const deleteSelection: Action = (editor) => {
  const doomed = new Set(editor.selection);
  if (doomed.size === 0) return editor;
  return editAtOnce(editor, {
    ...editor.drawing,
    shapes: editor.drawing.shapes.filter(({ id }) => !doomed.has(id)),
  });
};

function addCopies(editor: Editor, originals: readonly Shape[], transform: Transform): Editor {
  const { drawing } = editor;
  const allowed = originals.filter(({ element }) => element !== 'limiter' || !hasLimiter(drawing));
  const copies = allowed.map((shape) => ({ ...transformed(shape, transform), id: newId() }));
  let added = editor;
  if (copies.length > 0) {
    added = editAtOnce(putDownTool(editor), { ...drawing, shapes: [...drawing.shapes, ...copies] });
    if (added.refusal) return refuse(editor, added.refusal);
    added = revealSelection(
      select(
        added,
        copies.map(({ id }) => id),
      ),
    );
  }
  return allowed.length < originals.length ? refuse(added, ONE_LIMITER) : added;
}

export const copy: Action = (editor) =>
  editor.selection.length > 0 ? { ...editor, clipboard: selectedShapes(editor) } : editor;

export const cut: Action = (editor) => deleteSelection(copy(editor));

/** Each paste lands a step further than the last. */
export const paste: Action = (editor) => ({
  ...addCopies(editor, editor.clipboard, shift(PASTE_OFFSET)),
  clipboard: editor.clipboard.map((shape) => transformed(shape, shift(PASTE_OFFSET))),
});

export const duplicate: Action = (editor) => addCopies(editor, selectedShapes(editor), shift(PASTE_OFFSET));

export const mirror: Action = (editor) => addCopies(editor, selectedShapes(editor), mirrorInMidplane);

/** Replaces a polygon by one with other points, and shows one of them in the inspector. */
export function reshape(editor: Editor, shape: Shape, activePoint: number): Editor {
  const drawing = withShapes(editor.drawing, [shape.id], () => shape);
  return { ...select(editAtOnce(editor, drawing), [shape.id]), activePoint };
}

export function removePoint(editor: Editor, shape: Shape, index: number): Editor {
  const rest = withoutPoint(shape, index);
  if (!rest) return refuse(editor, `A polygon needs at least ${FEWEST_ANCHORS} points.`);
  return reshape(editor, rest, Math.max(0, index - 1));
}
