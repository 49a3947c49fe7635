import type { ReactElement } from 'react';
import { FieldLine } from './FieldLine';
import { useTypedText, type TypingOptions } from './useTypedText';

interface TextRowProps extends TypingOptions {
  value: string;
  /** Sets the row out as a `NumberField`, for a number that is kept as it was written. */
  unit?: string;
  help?: string;
  placeholder?: string;
  /** What is wrong with a value that was taken. */
  error?: string;
  /** Returns a complaint to refuse the text. */
  check?(text: string): string | undefined;
  onChange(text: string): void;
}

/** A labelled text on one line, which is taken and refused as a `NumberField`'s is. */
export function TextRow(props: TextRowProps): ReactElement {
  const { label, value, unit, help, placeholder, error, check, onChange } = props;
  const set = (text: string): void => void (text === value || onChange(text));
  const { input, complaint } = useTypedText({
    ...props,
    shown: value,
    commit: (text) => check?.(text) ?? set(text),
    restore: set,
  });
  return (
    <FieldLine
      {...{ label, unit, help, placeholder }}
      {...(unit === undefined && { w: '11rem', textAlign: 'start' })}
      message={complaint ?? error}
      {...input}
    />
  );
}
