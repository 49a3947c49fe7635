import { carried } from '../../../../design/replica/inherited';
import {
  DRAWING_LIMITS,
  EMPTY_DRAWING,
  type Drawing,
  type Position,
  type Shape,
} from '../../../../model/replica/drawing';
import type { ElementName } from '../../../../model/replica/elements';
import { sizeProblem } from '../../../../model/replica/file';
import type { Bounds } from '../../../../model/replica/outline';
import type { Camera } from '../geometry/camera';
import type { Transform } from '../geometry/transforms';
import { tidy } from '../geometry/vectors';

export type Tool = 'select' | 'pan' | ElementName;

export interface Pointer {
  /** From the canvas's top left corner. */
  pixel: Position;
  /** How near counts as on [px]. A finger needs more than a mouse. */
  reach: number;
  isMiddleButton: boolean;
  shift: boolean;
  alt: boolean;
  /** Meta, or Control, since Windows keeps Meta for itself. */
  meta: boolean;
}

export type Handle =
  { kind: 'point'; index: number } | { kind: 'resize'; side: Position } | { kind: 'rotate' };

/** What lies under the pointer. `interior` is the empty inside of an unfilled shape. */
export type Target = Handle | { kind: 'shape' | 'interior'; id: string } | { kind: 'nothing' };

/** Gestures that edit start from `before` at every move, so they gather no error and can be cancelled. */
export type Gesture =
  | { kind: 'press'; pointer: Pointer; target: Target }
  | { kind: 'pan'; grasped: Position }
  | { kind: 'band'; from: Position; to: Position; earlier: readonly string[]; adds: boolean }
  | { kind: 'sketch'; from: Position }
  | { kind: 'move'; before: Drawing; from: Position }
  | { kind: 'point'; before: Drawing; from: Position; shape: Shape; index: number }
  | { kind: 'resize'; before: Drawing; from: Position; box: Bounds; side: Position }
  | { kind: 'rotate'; before: Drawing; centre: Position; startAngle: number; degrees: number };

export interface History {
  past: readonly Drawing[];
  /** The last snapshot. The drawing runs ahead of it until it has rested. */
  present: Drawing;
  future: readonly Drawing[];
}

export interface Editor {
  drawing: Drawing;
  history: History;
  selection: readonly string[];
  /** Of a single selected shape: the index of the point that the inspector shows. */
  activePoint: number;
  tool: Tool;
  /** The points of the unfinished shape. */
  draft: readonly Position[];
  /** Where the pointer, or the keyboard's crosshair, is. */
  cursor: Position | null;
  hover: Target;
  gesture: Gesture | null;
  clipboard: readonly Shape[];
  camera: Camera;
  /** The height that an empty canvas shows [mm]. */
  sheet: number;
  /** Why the last action did nothing. */
  refusal: string | null;
}

export type Action = (editor: Editor) => Editor;

export const NOTHING: Target = { kind: 'nothing' };

export function newEditor(drawing = EMPTY_DRAWING): Editor {
  return {
    drawing,
    history: { past: [], present: drawing, future: [] },
    selection: [],
    activePoint: 0,
    tool: 'select',
    draft: [],
    cursor: null,
    hover: NOTHING,
    gesture: null,
    clipboard: [],
    // A zoom of 0 has the view fitted once the canvas has a size.
    camera: { centre: { x: 0, y: 0 }, zoom: 0, width: 0, height: 0 },
    sheet: 4000,
    refusal: null,
  };
}

export const isDrawingTool = (tool: Tool): tool is ElementName => tool !== 'select' && tool !== 'pan';

export const isBusy = ({ gesture, draft }: Editor): boolean => gesture !== null || draft.length > 0;

export const hasLimiter = ({ shapes }: Drawing): boolean =>
  shapes.some(({ element }) => element === 'limiter');

export function shapesWithIds({ shapes }: Drawing, ids: readonly string[]): Shape[] {
  const wanted = new Set(ids);
  return shapes.filter(({ id }) => wanted.has(id));
}

export const selectedShapes = ({ drawing, selection }: Editor): Shape[] => shapesWithIds(drawing, selection);

export function withShapes(
  drawing: Drawing,
  ids: readonly string[],
  change: (shape: Shape) => Shape,
): Drawing {
  const wanted = new Set(ids);
  return {
    ...drawing,
    shapes: drawing.shapes.map((shape) => (wanted.has(shape.id) ? change(shape) : shape)),
  };
}

export const withTransform = (drawing: Drawing, ids: readonly string[], transform: Transform): Drawing =>
  withShapes(drawing, ids, (shape) => carried(drawing, shape, (position) => tidy(transform(position))));

export const refuse = (editor: Editor, refusal: string): Editor => ({ ...editor, refusal });

export function select(editor: Editor, selection: readonly string[]): Editor {
  const isSame =
    selection.length === editor.selection.length && selection.every((id, i) => id === editor.selection[i]);
  return isSame ? editor : { ...editor, selection, activePoint: 0 };
}

const isInRange = ({ x, y }: Position): boolean =>
  Math.max(Math.abs(x), Math.abs(y)) <= DRAWING_LIMITS.millimetres;

/** The one way to change the drawing. It refuses what a file could not hold, so whatever is saved opens again. */
export function edit(editor: Editor, drawing: Drawing): Editor {
  const tooLarge = sizeProblem(drawing.shapes);
  if (tooLarge) return refuse(editor, tooLarge);
  if (!drawing.shapes.every(({ points }) => points.every(isInRange)))
    return refuse(editor, `Points must lie within ${DRAWING_LIMITS.millimetres / 1000} m of the origin.`);
  const ids = new Set(drawing.shapes.map(({ id }) => id));
  const tool = editor.tool === 'limiter' && hasLimiter(drawing) ? 'select' : editor.tool;
  return select(
    { ...editor, drawing, tool, draft: tool === editor.tool ? editor.draft : [], refusal: null },
    editor.selection.filter((id) => ids.has(id)),
  );
}
