import { Box, Field, Flex, Input, Text, Textarea } from '@chakra-ui/react';
import { useSetAtom } from 'jotai';
import { memo, useId, type ReactElement } from 'react';
import { parseColumn } from '../../../formats/nsfsim/editing/pastedColumn';
import { PARAMETERS, type ParameterKey } from '../../../formats/nsfsim/parameters';
import type { Machine } from '../../../model/machine';
import { showValue } from '../../ui/numberText';
import { useTypedNumber } from '../../ui/useTypedNumber';
import { useTypedText } from '../../ui/useTypedText';
import { setParametersAtom } from './atoms';
import { ChoiceSelect, CoilPicker } from './pickers';

interface ParameterRowProps {
  name: ParameterKey;
  value: unknown;
  /** The file's own remark on it. */
  comment: unknown;
  machine: Machine;
  /** Whether the chosen modes use it. */
  used: boolean;
  error: string | undefined;
  showsComments: boolean;
}

/** Name, editor and comment side by side, where there is room. */
const WIDE = '@container (min-width: 32rem)';

/** A parameter under its own key, with its unit and help from the parameter table. */
export const ParameterRow = memo(function ParameterRow(props: ParameterRowProps): ReactElement {
  const { name, value, comment, machine, used, error, showsComments } = props;
  const { kind, unit, help, choices = {}, fallback, usedWith } = PARAMETERS[name];
  const id = useId();
  const setParameters = useSetAtom(setParametersAtom);
  const onChange = (next: unknown): void => setParameters({ [name]: next });
  const number = useTypedNumber({
    label: name,
    value,
    isInteger: kind === 'integer',
    onChange,
    onText: onChange,
    onClear: () => onChange(undefined),
  });
  const shownList = Array.isArray(value) ? value.join(', ') : showValue(value);
  const list = useTypedText({
    label: name,
    shown: shownList,
    commit(text, isFinal) {
      if (text.trim() === '') return isFinal ? onChange(undefined) : undefined;
      const column = parseColumn(text, Array.isArray(value) ? value.length : undefined);
      // Once it is finished, refused text goes into the draft, whose check then names it.
      if (!column.ok) return isFinal ? onChange(text.trim()) : column.message;
      if (column.values.join(', ') !== shownList) onChange(column.values);
    },
  });

  const reading = kind === 'numbers' && typeof value === 'string' ? parseColumn(value) : undefined;
  const message = list.complaint ?? (reading?.ok === false ? reading.message : error);
  // Even an unused value can be refused, and it must then be open to mending.
  const disabled = !used && message === undefined;
  const isLong = kind === 'choice' || kind === 'numbers';
  return (
    <Field.Root
      id={id}
      invalid={message !== undefined}
      disabled={disabled}
      display="grid"
      gridTemplateColumns="10.5rem minmax(0, 1fr)"
      css={{ [WIDE]: { gridTemplateColumns: '10.5rem 9.5rem minmax(0, 1fr)' } }}
      alignItems="start"
      columnGap="3"
      rowGap="1"
      py="1.5"
      fontSize="xs"
    >
      <Field.Label h="7" fontSize="xs" title={help}>
        {name}
      </Field.Label>
      <Box gridColumn={isLong ? '1 / -1' : '2'} css={{ [WIDE]: { gridColumn: isLong ? '2 / -1' : '2' } }}>
        {kind === 'choice' ? (
          <ChoiceSelect {...{ choices, onChange }} value={value ?? fallback} numbered />
        ) : kind === 'coils' ? (
          <CoilPicker {...{ id, machine, disabled, onChange }} label={name} chosen={value} w="full" />
        ) : kind === 'numbers' ? (
          <>
            <Textarea
              {...list.input}
              size="xs"
              rows={used ? 3 : 1}
              py="0"
              lineHeight="1.375rem"
              display="block"
              placeholder="Numbers"
            />
            <Text mt="0.5" color="fg.muted" hidden={!Array.isArray(value) && !unit}>
              {[Array.isArray(value) && `${value.length} values`, unit].filter(Boolean).join(' in ')}
            </Text>
          </>
        ) : (
          <Flex align="center" gap="1.5">
            <Input
              {...number.input}
              size="2xs"
              w="7.5rem"
              flexShrink="0"
              textAlign="end"
              fontVariantNumeric="tabular-nums"
              placeholder={showValue(fallback)}
              aria-description={unit}
            />
            <Text color="fg.muted">{unit}</Text>
          </Flex>
        )}
      </Box>
      {showsComments && (
        <Field.HelperText
          gridColumn="1 / -1"
          css={{ [WIDE]: isLong ? { gridColumn: '2 / -1' } : { gridColumn: '3', pt: '1.5' } }}
          overflowWrap="anywhere"
        >
          {used ? help : `Used only with ${usedWith?.text}. ${help}`}
          {typeof comment === 'string' && (
            <Text as="span" mt="0.5" fontStyle="italic" lineClamp={2} title={comment}>
              {comment}
            </Text>
          )}
        </Field.HelperText>
      )}
      <Field.ErrorText gridColumn="1 / -1" css={{ [WIDE]: { gridColumn: '2 / -1' } }} fontWeight="normal">
        {message}
      </Field.ErrorText>
    </Field.Root>
  );
});
