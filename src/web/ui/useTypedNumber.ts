import { clamp } from 'es-toolkit';
import { numberAdvice, parseTypedNumber } from '../../model/text/decimal';
import { nudge, showNumber, showValue } from './numberText';
import { useTypedText, type TypedText, type TypingOptions } from './useTypedText';

export interface TypedNumberOptions extends TypingOptions {
  /** Anything but a number is shown as it is, to be typed over. */
  value: unknown;
  /** A typed number that breaks one of these four rules is refused, never rounded or clamped. */
  isInteger?: boolean;
  least?: number;
  most?: number;
  check?(value: number): string | undefined;
  /** Of the up and down arrows; by default one in the second digit. 0 leaves the keys to others. */
  step?: number;
  /** In place of seven significant digits. */
  show?(value: number): string;
  onChange(value: number): void;
  /** Lets the field be left empty. */
  onClear?(): void;
  /** For a document that is checked as a whole: it takes text that is no number, and keeps and refuses it. */
  onText?(text: string): void;
}

const NUDGES: Record<string, number> = { ArrowUp: 1, ArrowDown: -1 };
const NOT_BEGUN = /^\s*[+\-−]?[.,]?$/;

function brokenRule(number: number, options: TypedNumberOptions): string | undefined {
  const { isInteger, least = -Infinity, most = Infinity, check } = options;
  if (isInteger && !Number.isInteger(number)) return 'Enter a whole number.';
  if (number >= least && number <= most) return check?.(number);
  if (most === Infinity) return `Enter ${showNumber(least)} or more.`;
  if (least === -Infinity) return `Enter ${showNumber(most)} or less.`;
  return `Enter a number from ${showNumber(least)} to ${showNumber(most)}.`;
}

/** A field for a number. The up and down arrows nudge it, ten times as far with Shift. */
export function useTypedNumber(options: TypedNumberOptions): TypedText {
  const { value, isInteger = false, least = -Infinity, most = Infinity, step, show = showNumber } = options;
  const { onChange, onClear, onText } = options;

  function set(next: unknown): void {
    if (next === value) return;
    if (typeof next === 'number') onChange(next);
    else if (next === undefined) onClear?.();
    else onText?.(showValue(next));
  }

  function commit(text: string, isFinal: boolean): string | undefined | void {
    if (!isFinal && NOT_BEGUN.test(text)) return;
    if (text.trim() === '' && (onClear || value === undefined)) return set(undefined);
    const number = parseTypedNumber(text);
    if (onText) return set(Number.isNaN(number) ? text.trim() : number);
    return (Number.isNaN(number) ? numberAdvice(text) : brokenRule(number, options)) ?? set(number);
  }

  // A pause may take a part of the text only if that can be taken back.
  const canRestore = typeof value === 'number' || (value === undefined ? onClear : onText) !== undefined;
  const field = useTypedText({
    ...options,
    shown: typeof value === 'number' ? show(value) : showValue(value),
    waits: options.waits || !canRestore,
    commit,
    restore: set,
  });
  return {
    ...field,
    input: {
      ...field.input,
      onKeyDown(event) {
        field.input.onKeyDown(event);
        if (!(event.key in NUDGES) || step === 0) return;
        event.preventDefault();
        const from = parseTypedNumber(field.input.value || '0');
        const steps = NUDGES[event.key] * (event.shiftKey ? 10 : 1);
        const moved = step ? Number((from + steps * step).toPrecision(12)) : nudge(from, steps, isInteger);
        const next = clamp(moved, least, most);
        if (Number.isNaN(next) || brokenRule(next, options)) return;
        field.drop();
        set(next);
      },
    },
  };
}
