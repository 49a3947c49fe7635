import { edit, type Editor } from './state';

export const MOST_SNAPSHOTS = 100;
/** How long the drawing must rest before it is a step of its own [ms]. */
export const SNAPSHOT_DELAY = 500;

export function snapshot(editor: Editor): Editor {
  const { drawing, history } = editor;
  if (drawing === history.present) return editor;
  const past = [...history.past, history.present].slice(-MOST_SNAPSHOTS);
  return { ...editor, history: { past, present: drawing, future: [] } };
}

export function canUndo({ drawing, history, draft }: Editor): boolean {
  return draft.length > 0 || history.past.length > 0 || drawing !== history.present;
}

export function canRedo({ drawing, history, draft }: Editor): boolean {
  return draft.length === 0 && history.future.length > 0 && drawing === history.present;
}

/** While a shape is unfinished, takes back its last point. */
export function undo(editor: Editor): Editor {
  if (editor.gesture || !canUndo(editor)) return editor;
  if (editor.draft.length > 0) return { ...editor, draft: editor.draft.slice(0, -1) };
  const { past, present, future } = snapshot(editor).history;
  const history = { past: past.slice(0, -1), present: past.at(-1)!, future: [present, ...future] };
  return edit({ ...editor, history }, history.present);
}

export function redo(editor: Editor): Editor {
  if (editor.gesture || !canRedo(editor)) return editor;
  const { past, present, future } = editor.history;
  const history = { past: [...past, present], present: future[0], future: future.slice(1) };
  return edit({ ...editor, history }, history.present);
}
