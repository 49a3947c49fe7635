import {
  use,
  useEffect,
  useEffectEvent,
  useId,
  useLayoutEffect,
  useRef,
  useState,
  type ChangeEvent,
  type KeyboardEvent,
} from 'react';
import { RefusalScope, useRefusals } from './refusals';

/** A pause in typing that counts as the end of a number, so that 1500 is not tried as 1, 15 and 150 [ms]. */
const TYPING_PAUSE = 350;

export interface TypingOptions {
  /** Names the field where its text is refused. */
  label: string;
  /** An id under which the scope keeps refused text while the field is gone, as in a closed popover. */
  keptAs?: string;
  /** Takes the text only on Enter or on leaving the field, and not at a pause. */
  waits?: boolean;
  disabled?: boolean;
}

interface TypedTextOptions<Value> extends TypingOptions {
  shown: string;
  /** Returns a complaint to refuse the text. */
  commit(text: string, isFinal: boolean): string | undefined | void;
  /** `restore` gets back what `value` was before the typing, if a pause took a part of text that is given up. */
  value?: Value;
  restore?(value: Value): void;
}

export interface TypedTextInput {
  value: string;
  autoComplete: 'off';
  spellCheck: false;
  onChange(event: ChangeEvent<HTMLInputElement | HTMLTextAreaElement>): void;
  onBlur(): void;
  onKeyDown(event: KeyboardEvent): void;
}

export interface TypedText {
  /** To spread on the element. */
  input: TypedTextInput;
  /** What `commit` had against the text. */
  complaint: string | undefined;
  /** Shows the value again. */
  drop(): void;
}

/**
 * Text that stands for a value. `commit` gets it at each pause, and finally on Enter or on leaving the field.
 * Refused text stays, and is reported to the `RefusalScope`. Escape gives the typing up.
 */
export function useTypedText<Value>(options: TypedTextOptions<Value>): TypedText {
  const { label, keptAs, waits, disabled, shown, value } = options;
  const [typed, setTyped] = useState<string | null>(null);
  const [ownId, ownScope] = [useId(), useRefusals()];
  const { byField, report } = use(RefusalScope) ?? ownScope;
  const id = keptAs ?? ownId;
  const refusal = byField.get(id);
  const pause = useRef<ReturnType<typeof setTimeout>>(undefined);
  /** How things stood before a pause took some of the text. */
  const before = useRef<{ value: Value; shown: string }>(undefined);
  // Other controls may change the value during the pause, and an older `commit` would undo that.
  const latest = useRef(options);
  useLayoutEffect(() => void (latest.current = options));

  useEffect(() => () => clearTimeout(pause.current), []);
  useEffect(() => () => report(ownId, undefined), [report, ownId]);
  // Undo or another control has given the field a value, or it is no longer used.
  const dropIfOutdated = useEffectEvent(() => {
    if (refusal && (disabled || refusal.over !== shown)) report(id, undefined);
  });
  useEffect(() => dropIfOutdated(), [shown, disabled]);

  /** Returns the value as it is then shown. */
  function takeBack(): string {
    const [earlier, { restore, shown }] = [before.current, latest.current];
    before.current = undefined;
    if (!earlier || !restore) return shown;
    restore(earlier.value);
    return earlier.shown;
  }

  function offer(text: string, isFinal: boolean): boolean {
    const complaint = latest.current.commit(text, isFinal);
    report(id, complaint ? { label, text, complaint, over: takeBack() } : undefined);
    if (!complaint) before.current ??= { value: value as Value, shown };
    return !complaint;
  }

  function stopTyping(): void {
    clearTimeout(pause.current);
    before.current = undefined;
    setTyped(null);
  }

  /** False if the field is left with refused text. */
  function finish(): boolean {
    const text = typed ?? refusal?.text;
    const isTaken = text === undefined || offer(text, true);
    stopTyping();
    return isTaken;
  }

  function drop(): void {
    stopTyping();
    report(id, undefined);
  }

  const input: TypedTextInput = {
    value: typed ?? refusal?.text ?? shown,
    autoComplete: 'off',
    spellCheck: false,
    onChange({ target: { value: text } }) {
      setTyped(text);
      clearTimeout(pause.current);
      if (!waits) pause.current = setTimeout(() => offer(text, false), TYPING_PAUSE);
    },
    onBlur: () => void finish(),
    onKeyDown(event) {
      const { key, target, ctrlKey, metaKey } = event;
      const isShortcut = (ctrlKey || metaKey) && (key === 'Enter' || key === 's');
      // Enter must not submit a form past refused text.
      if ((isShortcut || (key === 'Enter' && target instanceof HTMLInputElement)) && !finish())
        event.preventDefault();
      if (key !== 'Escape') return;
      takeBack();
      drop();
    },
  };
  return { input, complaint: refusal?.complaint, drop };
}
