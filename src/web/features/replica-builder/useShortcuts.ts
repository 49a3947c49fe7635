import { useEffect } from 'react';
import { useAct } from './atoms';
import { CANVAS_ID } from './canvas/Canvas';
import { keyAction } from './tools/keys';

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

/** The editor's keys work anywhere on the page, unless the focused control has a use for them. */
export function useShortcuts(): void {
  const act = useAct();
  useEffect(() => {
    const onKeyDown = (event: KeyboardEvent): void => {
      // Many layouts type brackets with AltGr, which arrives as Alt, or as Control and Alt.
      const isBracket = event.key === '[' || event.key === ']';
      if (event.defaultPrevented || (event.altKey && !isBracket) || belongsElsewhere(event)) return;
      const command = (event.ctrlKey || event.metaKey) && !event.altKey;
      const action = keyAction({ key: event.key, shift: event.shiftKey, command });
      if (!action) return;
      event.preventDefault();
      act(action);
    };
    addEventListener('keydown', onKeyDown);
    return () => removeEventListener('keydown', onKeyDown);
  }, [act]);
}
