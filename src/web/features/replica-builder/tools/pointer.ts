// A press becomes a click if it is released on the spot, and otherwise the gesture that its tool and target call for.
import { isEqual } from 'es-toolkit';
import { kindOf } from '../../../../model/replica/drawing';
import { snapshot } from '../editor/history';
import { isDrawingTool, NOTHING, type Action, type Editor, type Pointer, type Target } from '../editor/state';
import { pinned, toMillimetres } from '../geometry/camera';
import { distance } from '../geometry/vectors';
import { aim, finish, placePoint, sketchedCorners } from './draw';
import { targetAt } from './handles';
import { click, drag, graspsSelection, startDrag } from './selectTool';

/** [px] */
const DRAG_THRESHOLD = 5;

const startPan = (editor: Editor, { pixel }: Pointer): Editor => ({
  ...editor,
  gesture: { kind: 'pan', grasped: toMillimetres(editor.camera, pixel) },
});

export const pointerDown =
  (pointer: Pointer): Action =>
  (editor) => {
    if (editor.gesture) return editor;
    if (pointer.isMiddleButton || editor.tool === 'pan') return startPan(editor, pointer);
    const target = editor.tool === 'select' ? targetAt(editor, pointer) : NOTHING;
    return {
      ...editor,
      gesture: { kind: 'press', pointer, target },
      cursor: aim(editor, pointer),
      refusal: null,
    };
  };

function beginDrag(editor: Editor, pressed: Pointer, target: Target): Editor {
  const { tool, camera, draft } = editor;
  // On the selection, Alt locks the movement instead. Its empty inside is too large to give up for that.
  const isOnSelection =
    target.kind !== 'interior' && graspsSelection(editor, toMillimetres(camera, pressed.pixel), target);
  if (pressed.alt && !isOnSelection) return startPan(editor, pressed);
  if (!isDrawingTool(tool)) return startDrag(editor, pressed, target);
  const canSketch = draft.length === 0 && ['parallelogram', 'vector'].includes(kindOf({ element: tool }));
  return canSketch ? { ...editor, gesture: { kind: 'sketch', from: aim(editor, pressed) } } : editor;
}

export const pointerMove =
  (pointer: Pointer): Action =>
  (before) => {
    let editor: Editor = { ...before, cursor: aim(before, pointer) };
    if (!editor.gesture) {
      const hover = editor.tool === 'select' ? targetAt(editor, pointer) : NOTHING;
      return isEqual(hover, editor.hover) ? editor : { ...editor, hover };
    }
    if (editor.gesture.kind === 'press') {
      const { pointer: pressed, target } = editor.gesture;
      if (distance(pressed.pixel, pointer.pixel) < DRAG_THRESHOLD) return editor;
      editor = beginDrag(editor, pressed, target);
    }
    if (editor.gesture?.kind !== 'pan') return drag(editor, pointer);
    return {
      ...editor,
      cursor: before.cursor,
      camera: pinned(editor.camera, editor.gesture.grasped, pointer.pixel),
    };
  };

export const endGesture: Action = (editor) => snapshot({ ...editor, gesture: null });

export const pointerUp =
  (pointer: Pointer): Action =>
  (before) => {
    const { gesture, tool } = before;
    if (!gesture) return before;
    const editor = endGesture(before);
    if (!isDrawingTool(tool))
      return gesture.kind === 'press' ? click(editor, pointer, gesture.target) : editor;
    const position = aim(editor, pointer);
    if (gesture.kind === 'press') return placePoint(editor, position, pointer.shift);
    if (gesture.kind !== 'sketch') return editor;
    const corners = sketchedCorners(tool, gesture.from, position);
    // A drag along one side, or back to its start, draws only the first points.
    const isFlat = corners.some((corner, index) => index > 0 && distance(corner, corners[index - 1]) === 0);
    if (isFlat) return placePoint(placePoint(editor, gesture.from, false), position, false);
    return finish(editor, tool, corners, pointer.shift);
  };

export const pointerLeave: Action = (editor) =>
  editor.gesture ? editor : { ...editor, cursor: null, hover: NOTHING };
