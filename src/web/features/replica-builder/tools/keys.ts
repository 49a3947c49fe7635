import type { Position } from '../../../../model/replica/drawing';
import { ELEMENT_NAMES } from '../../../../model/replica/elements';
import * as commands from '../editor/commands';
import { redo, undo } from '../editor/history';
import { isDrawingTool, type Action, type Tool } from '../editor/state';
import { fitAll, fitSelection, panBy, resetZoom, zoomBy } from '../editor/view';
import { ZOOM } from '../geometry/camera';
import { times } from '../geometry/vectors';
import { closePolygon, moveCrosshair, placePoint } from './draw';

export interface Key {
  key: string;
  shift: boolean;
  /** Control or Meta. */
  command: boolean;
}

export const TOOL_KEYS = {
  select: 'v',
  pan: 'h',
  ...Object.fromEntries(ELEMENT_NAMES.map((element, index) => [element, String(index + 1)])),
} as Record<Tool, string>;

const DIRECTIONS: Record<string, Position> = {
  arrowleft: { x: -1, y: 0 },
  arrowright: { x: 1, y: 0 },
  arrowup: { x: 0, y: 1 },
  arrowdown: { x: 0, y: -1 },
};
const PAN_PIXELS = 20;

/** Arrows move the crosshair while drawing, else the selection, else the view. */
const arrow =
  (steps: Position): Action =>
  (editor) => {
    if (isDrawingTool(editor.tool)) return moveCrosshair(steps)(editor);
    if (editor.selection.length > 0) return commands.moveSelection(steps)(editor);
    return panBy({ x: -steps.x * PAN_PIXELS, y: steps.y * PAN_PIXELS })(editor);
  };

const placeAtCrosshair =
  (keepsTool: boolean): Action =>
  (editor) => {
    if (!isDrawingTool(editor.tool)) return editor;
    const aimed = editor.cursor ? editor : moveCrosshair({ x: 0, y: 0 })(editor);
    return placePoint(aimed, aimed.cursor!, keepsTool);
  };

const erase: Action = (editor) => (editor.draft.length > 0 ? undo(editor) : commands.deleteSelection(editor));

function boundAction({ key, shift, command }: Key): Action | undefined {
  if (command) {
    const { selectAll, copy, cut, paste, duplicate } = commands;
    return { z: shift ? redo : undo, y: redo, a: selectAll, c: copy, x: cut, v: paste, d: duplicate }[key];
  }
  if (key in DIRECTIONS) return arrow(times(DIRECTIONS[key], shift ? 10 : 1));
  const tool = (Object.keys(TOOL_KEYS) as Tool[]).find((each) => TOOL_KEYS[each] === key);
  if (tool) return commands.chooseTool(tool);
  const actions: Record<string, Action> = {
    ' ': placeAtCrosshair(shift),
    enter: (editor) => closePolygon(editor, shift),
    backspace: erase,
    delete: erase,
    m: commands.mirror,
    '[': commands.selectNeighbour(-1),
    ']': commands.selectNeighbour(1),
    '+': zoomBy(ZOOM.buttonFactor),
    '=': zoomBy(ZOOM.buttonFactor),
    '-': zoomBy(1 / ZOOM.buttonFactor),
    '0': resetZoom,
    f: shift ? fitSelection : fitAll,
  };
  return actions[key];
}

export const isHistoryKey = ({ key, command }: Key): boolean => command && /^[yz]$/i.test(key);

/** Undefined for a key that is not the editor's. During a gesture only Escape acts, and cancels just that. */
export function keyAction(pressed: Key): Action | undefined {
  const key = pressed.key.toLowerCase();
  if (key === 'escape')
    return (editor) => (editor.gesture ? commands.cancelGesture : commands.putDownTool)(editor);
  const action = boundAction({ ...pressed, key });
  return action && ((editor) => (editor.gesture ? editor : action(editor)));
}
