import { Field, Flex, Input, Text, type InputProps } from '@chakra-ui/react';
import type { ReactElement } from 'react';
import { Hint } from './Hint';

const INPUT_AND_UNIT = '8.625rem';

interface FieldLineProps extends InputProps {
  label: string;
  /** Even an empty one keeps its room. */
  unit?: string;
  /** Of the input. A long unit takes its room from there, so that the inputs of a column still begin in line. */
  w?: string;
  help?: string;
  /** What is wrong with the text or its value. */
  message?: string;
}

/** A label, an input and its unit on one line. Other props go to the input. */
export function FieldLine({
  label,
  unit,
  w = '5.5rem',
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
        <Flex align="center" gap="1.5" flexShrink="0" w={unit === undefined ? w : INPUT_AND_UNIT}>
          <Input
            aria-description={[unit, help].join(' ').trim()}
            size="2xs"
            w={w}
            textAlign="end"
            fontVariantNumeric="tabular-nums"
            {...input}
          />
          {unit !== undefined && (
            <Text flexShrink="0" fontSize="xs" color="fg.muted" whiteSpace="nowrap">
              {unit}
            </Text>
          )}
        </Flex>
      </Flex>
      <Field.ErrorText fontWeight="normal">{message}</Field.ErrorText>
    </Field.Root>
  );
}
