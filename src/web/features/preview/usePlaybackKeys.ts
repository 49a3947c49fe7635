import { useStore } from 'jotai';
import { useEffect, type RefObject } from 'react';
import { seekAtom, stepAtom, togglePlayAtom } from './atoms';
import { cancelRunAtom } from './runs';

const STEP_KEYS: Record<string, number> = { ArrowLeft: -1, ArrowRight: 1, Home: -Infinity, End: Infinity };
const SHIFT_FACTOR = 10;

const OVERLAYS = '[role=menu], [role=dialog]';
const TEXT_FIELDS = 'input:not([type=range]), textarea, [contenteditable]';
const USE_SPACE = 'button, select, summary';
const USE_ARROWS = 'select, [role=tab]';

/**
 * Space plays, the arrows step (ten at a time with Shift), Home and End jump, and Escape cancels the run:
 * anywhere on the page, or only while the focus is `within` an element.
 */
export function usePlaybackKeys(within?: RefObject<HTMLElement | null>): void {
  const store = useStore();
  useEffect(() => {
    // A click leaves the focus on a control, but the user does not then mean the keys for it.
    let focusCameByPointer = false;
    const onKeyDown = (event: KeyboardEvent): void => {
      const { key, target } = event;
      if (key === 'Tab') focusCameByPointer = false;
      if (!(target instanceof HTMLElement) || target.closest(OVERLAYS)) return;
      if (within && !within.current?.contains(target)) return;
      if (key === 'Escape') return store.set(cancelRunAtom);
      if (event.ctrlKey || event.metaKey || event.altKey || target.closest(TEXT_FIELDS)) return;
      if (key !== ' ' && !(key in STEP_KEYS)) return;

      if (target.closest(key === ' ' ? USE_SPACE : USE_ARROWS)) {
        if (!focusCameByPointer) return;
        if (within) within.current?.focus();
        else target.blur();
      }
      event.preventDefault();
      event.stopPropagation();
      if (key !== ' ')
        store.set(seekAtom, store.get(stepAtom) + STEP_KEYS[key] * (event.shiftKey ? SHIFT_FACTOR : 1));
      else if (!event.repeat) store.set(togglePlayAtom);
    };
    const listening = new AbortController();
    const options = { capture: true, signal: listening.signal };
    addEventListener('pointerdown', () => (focusCameByPointer = true), options);
    addEventListener('keydown', onKeyDown, options);
    return () => listening.abort();
  }, [store, within]);
}
