import { useEffect, useRef, useState, type ChangeEvent, type KeyboardEvent } from 'react';

/** A pause in typing that counts as the end of a number, so that 1500 is not tried as 1, 15 and 150 [ms]. */
const TYPING_PAUSE = 350;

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
  /** Null while the field shows its value, which keeps all its digits until it is edited. */
  typed: string | null;
  /** What `commit` had against the text. */
  complaint: string | undefined;
  /** Shows the value again. */
  drop(): void;
}

/**
 * Text that stands for a value. `commit` gets it at each pause, and finally on Enter or on leaving the field.
 * It returns a complaint, if it has one, and the text then stays. Escape drops the text.
 */
export function useTypedText(
  shown: string,
  commit: (text: string, isFinal: boolean) => string | undefined | void,
): TypedText {
  const [typed, setTyped] = useState<string | null>(null);
  const [complaint, setComplaint] = useState<string>();
  const pause = useRef<ReturnType<typeof setTimeout>>(undefined);
  useEffect(() => () => clearTimeout(pause.current), []);
  // Other controls may change the value during the pause, and an older `commit` would undo that.
  const latestCommit = useRef(commit);
  useEffect(() => {
    latestCommit.current = commit;
  });

  function drop(): void {
    clearTimeout(pause.current);
    setTyped(null);
    setComplaint(undefined);
  }

  function finish(): void {
    clearTimeout(pause.current);
    const problem = typed !== null && commit(typed, true);
    if (problem) setComplaint(problem);
    else drop();
  }

  const input: TypedTextInput = {
    value: typed ?? shown,
    autoComplete: 'off',
    spellCheck: false,
    onChange({ target: { value: text } }) {
      setTyped(text);
      clearTimeout(pause.current);
      pause.current = setTimeout(
        () => setComplaint(latestCommit.current(text, false) ?? undefined),
        TYPING_PAUSE,
      );
    },
    onBlur: finish,
    onKeyDown({ key, target }) {
      if (key === 'Enter' && target instanceof HTMLInputElement) finish();
      if (key === 'Escape') drop();
    },
  };
  return { input, typed, complaint, drop };
}
