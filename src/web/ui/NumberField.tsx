import type { ReactElement } from 'react';
import { FieldLine } from './FieldLine';
import { useTypedNumber, type TypedNumberOptions } from './useTypedNumber';

interface NumberFieldProps extends TypedNumberOptions {
  /** For screen readers and for naming refused text, where the label alone is ambiguous. */
  fullLabel?: string;
  unit?: string;
  help?: string;
  placeholder?: string;
  /** Takes room from the unit, for many digits. */
  isLong?: boolean;
  /** What is wrong with a value that was taken. To refuse one, use `check`. */
  error?: string;
}

/** A labelled number on one line. */
export function NumberField(props: NumberFieldProps): ReactElement {
  const { label, fullLabel, unit = '', help, placeholder, isLong, disabled, error } = props;
  const { input, complaint } = useTypedNumber({ ...props, label: fullLabel ?? label });
  return (
    <FieldLine
      {...{ label, unit, help, placeholder, disabled }}
      {...(isLong && { w: '6.5rem' })}
      aria-label={fullLabel}
      message={complaint ?? error}
      {...input}
    />
  );
}
