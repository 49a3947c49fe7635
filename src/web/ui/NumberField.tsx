import { Field, Flex, Input, Text } from '@chakra-ui/react';
import type { ReactElement } from 'react';
import { Hint } from './Hint';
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
  const { label, fullLabel, unit, help, placeholder, isLong, disabled, error } = props;
  const { input, complaint } = useTypedNumber({ ...props, label: fullLabel ?? label });
  const message = complaint ?? error;
  const name = (
    <Field.Label flex="1" minW="0" fontSize="xs" fontWeight="normal" cursor={help && 'help'}>
      {label}
    </Field.Label>
  );
  return (
    <Field.Root invalid={message !== undefined} disabled={disabled} gap="0.5">
      <Flex align="center" gap="1.5" w="full">
        {help ? (
          <Hint text={help} placement="top">
            {name}
          </Hint>
        ) : (
          name
        )}
        <Input
          aria-label={fullLabel}
          aria-description={[unit, help].join(' ').trim()}
          size="2xs"
          w={isLong ? '6.5rem' : '5.5rem'}
          placeholder={placeholder}
          flexShrink="0"
          textAlign="end"
          fontVariantNumeric="tabular-nums"
          {...input}
        />
        <Text
          w={isLong ? '1.75rem' : '2.75rem'}
          flexShrink="0"
          fontSize="xs"
          color="fg.muted"
          whiteSpace="nowrap"
        >
          {unit}
        </Text>
      </Flex>
      <Field.ErrorText fontWeight="normal">{message}</Field.ErrorText>
    </Field.Root>
  );
}
