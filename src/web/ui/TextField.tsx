import { Field, Input, Span, Textarea, type InputProps } from '@chakra-ui/react';
import type { ReactElement } from 'react';
import type { FieldState } from './useForm';

interface TextFieldProps
  extends FieldState, Pick<InputProps, 'type' | 'autoComplete' | 'autoFocus' | 'placeholder'> {
  label: string;
  help?: string;
  optional?: boolean;
  /** Makes it several lines, growing with its text from the first count to the second. */
  rows?: [least: number, most: number];
}

/** A text area's padding and borders. */
const TEXTAREA_FRAME_PX = 18;

export function TextField({
  label,
  help,
  optional,
  rows,
  error,
  onChange,
  type = 'text',
  ...control
}: TextFieldProps): ReactElement {
  return (
    <Field.Root invalid={error !== undefined}>
      <Field.Label>
        {label}
        {optional && (
          <Span fontWeight="normal" color="fg.muted">
            (optional)
          </Span>
        )}
      </Field.Label>
      {rows ? (
        <Textarea
          {...control}
          autoresize
          rows={rows[0]}
          maxH={`calc(${rows[1]}lh + ${TEXTAREA_FRAME_PX}px)`}
          onChange={(event) => onChange(event.target.value)}
        />
      ) : (
        <Input {...control} type={type} onChange={(event) => onChange(event.target.value)} />
      )}
      {help && !error && <Field.HelperText>{help}</Field.HelperText>}
      <Field.ErrorText>{error}</Field.ErrorText>
    </Field.Root>
  );
}
