import { useEffect } from 'react';
import { flushSync } from 'react-dom';
import { useAct } from './atoms';
import { CANVAS_ID } from './canvas/Canvas';
import { isHistoryKey, keyAction } from './tools/keys';

const TAKES_ALL_KEYS =
  'input:not([type=checkbox], [type=radio]), textarea, select, [contenteditable], [role=dialog], [role=alertdialog], [role=menu], [role=listbox], [aria-expanded=true]';
const TAKES_ARROWS = 'input, [role=slider], [role=tablist], [aria-haspopup=menu]';

function belongsElsewhere({ target, key, ctrlKey, metaKey }: KeyboardEvent): boolean {
  if (!(target instanceof Element) || target.id === CANVAS_ID) return false;
  if (target.closest(TAKES_ALL_KEYS)) return true;
  if (key.startsWith('Arrow')) return target.closest(TAKES_ARROWS) !== null;
  if (key === ' ' || key === 'Enter') return !target.matches('body, main');
  return key === 'c' && (ctrlKey || metaKey) && String(getSelection()) !== '';
}

/** Spread on what holds fields whose entries are steps of the drawing's history. */
export const EDITS_DRAWING = { 'data-edits-drawing': '' };

/** Finishes the entry in such a field, for Undo to take back. Refused text never got that far, and is the browser's. */
function finishesEntry(target: EventTarget | null): boolean {
  if (!(target instanceof HTMLElement) || !target.closest('[data-edits-drawing]')) return false;
  flushSync(() => target.blur());
  target.focus({ preventScroll: true });
  return target.getAttribute('aria-invalid') !== 'true';
}

/** The editor's keys work anywhere on the page, unless the focused control has a use for them. */
export function useShortcuts(): void {
  const act = useAct();
  useEffect(() => {
    const onKeyDown = (event: KeyboardEvent): void => {
      // Many layouts type brackets with AltGr, which arrives as Alt, or as Control and Alt.
      const isBracket = event.key === '[' || event.key === ']';
      if (event.defaultPrevented || (event.altKey && !isBracket)) return;
      const command = (event.ctrlKey || event.metaKey) && !event.altKey;
      const pressed = { key: event.key, shift: event.shiftKey, command };
      const action = keyAction(pressed);
      if (!action || (belongsElsewhere(event) && !(isHistoryKey(pressed) && finishesEntry(event.target))))
        return;
      event.preventDefault();
      act(action);
    };
    addEventListener('keydown', onKeyDown);
    return () => removeEventListener('keydown', onKeyDown);
  }, [act]);
}
