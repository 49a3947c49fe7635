import { Field, Flex, Input, Text, type InputProps } from '@chakra-ui/react';
import type { ReactElement } from 'react';
import { Hint } from './Hint';

interface FieldLineProps extends InputProps {
  label: string;
  /** Even an empty one keeps its room. */
  unit?: string;
  unitWidth?: string;
  help?: string;
  /** What is wrong with the text or its value. */
  message?: string;
}

/** A label, an input and its unit on one line. Other props go to the input. */
export function FieldLine({
  label,
  unit,
  unitWidth = '2.75rem',
  help,
  message,
  ...input
}: FieldLineProps): ReactElement {
  const name = (
    <Field.Label flex="1" minW="0" fontSize="xs" fontWeight="normal" cursor={help && 'help'}>
      {label}
    </Field.Label>
  );
  return (
    <Field.Root invalid={message !== undefined} disabled={input.disabled} gap="0.5">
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
          w="5.5rem"
          flexShrink="0"
          textAlign="end"
          fontVariantNumeric="tabular-nums"
          {...input}
        />
        {unit !== undefined && (
          <Text w={unitWidth} flexShrink="0" fontSize="xs" color="fg.muted" whiteSpace="nowrap">
            {unit}
          </Text>
        )}
      </Flex>
      <Field.ErrorText fontWeight="normal">{message}</Field.ErrorText>
    </Field.Root>
  );
}
