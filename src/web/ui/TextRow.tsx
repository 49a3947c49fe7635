import { Field, Flex, Input, Text } from '@chakra-ui/react';
import type { ReactElement } from 'react';
import { Hint } from './Hint';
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
  const message = complaint ?? error;
  const name = (
    <Field.Label flex="1" minW="0" fontSize="xs" fontWeight="normal" cursor={help && 'help'}>
      {label}
    </Field.Label>
  );
  return (
    <Field.Root invalid={message !== undefined} gap="0.5">
      <Flex align="center" gap="1.5" w="full">
        {help ? (
          <Hint text={help} placement="top">
            {name}
          </Hint>
        ) : (
          name
        )}
        <Input
          aria-description={[unit, help].join(' ').trim()}
          size="2xs"
          w={unit === undefined ? '11rem' : '5.5rem'}
          textAlign={unit === undefined ? 'start' : 'end'}
          fontVariantNumeric="tabular-nums"
          flexShrink="0"
          placeholder={placeholder}
          {...input}
        />
        {unit !== undefined && (
          <Text w="2.75rem" flexShrink="0" fontSize="xs" color="fg.muted">
            {unit}
          </Text>
        )}
      </Flex>
      <Field.ErrorText fontWeight="normal">{message}</Field.ErrorText>
    </Field.Root>
  );
}
