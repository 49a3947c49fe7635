import { nudge, parseNumber, showValue } from './numberText';
import { useTypedText, type TypedText } from './useTypedText';

export interface TypedNumberOptions {
  /** Anything but a number is shown as it is, to be typed over. */
  value: unknown;
  isInteger?: boolean;
  onChange(value: number): void;
  /** Lets the field be left empty. */
  onClear?(): void;
}

const NUDGES: Record<string, number> = { ArrowUp: 1, ArrowDown: -1 };

/** A field for a number. The up and down arrows nudge it, ten times as far with Shift. */
export function useTypedNumber({
  value,
  isInteger = false,
  onChange,
  onClear,
}: TypedNumberOptions): TypedText {
  const field = useTypedText(showValue(value), (text, isFinal) => {
    if (onClear && text.trim() === '') return isFinal && value !== undefined ? onClear() : undefined;
    const number = parseNumber(text);
    if (Number.isNaN(number)) return 'Enter a number, such as 1.5 or 2e-3.';
    if (number !== value) onChange(number);
  });
  return {
    ...field,
    input: {
      ...field.input,
      onKeyDown(event) {
        field.input.onKeyDown(event);
        if (!(event.key in NUDGES)) return;
        event.preventDefault();
        const from = parseNumber(field.input.value || '0');
        if (Number.isNaN(from)) return;
        field.drop();
        onChange(nudge(from, NUDGES[event.key] * (event.shiftKey ? 10 : 1), isInteger));
      },
    },
  };
}
