import { Button, Field, Flex, Menu, NativeSelect, Portal, Text } from '@chakra-ui/react';
import { useSetAtom } from 'jotai';
import { ChevronDown } from 'lucide-react';
import { memo, useId, type ReactElement } from 'react';
import type { Machine } from '../../../model/machine';
import { PARAMETERS, type ParameterKey } from '../../../model/simulation/parameters';
import { Hint } from '../../ui/Hint';
import { NumberField } from '../../ui/NumberField';
import { editAtom } from './draft';

interface ParameterFieldProps {
  name: ParameterKey;
  label: string;
  value: unknown;
  machine: Machine;
  /** Whether the chosen modes use it. */
  used: boolean;
  error?: string;
}

/** The control that suits a parameter's kind, with its unit and help from the parameter table. */
export const ParameterField = memo(function ParameterField(props: ParameterFieldProps): ReactElement {
  const { name, label, value, machine, used, error } = props;
  const { kind, unit, help, choices = {}, usedWith } = PARAMETERS[name];
  const id = useId();
  const edit = useSetAtom(editAtom);
  const onChange = (next: unknown): void => void edit((document) => ({ ...document, [name]: next }));
  const hint = `${name}: ${help}${used ? '' : `\nUsed only with ${usedWith?.text}.`}`;

  if (kind === 'number' || kind === 'integer') {
    const number = typeof value === 'number' ? value : undefined;
    return (
      <NumberField
        {...{ label, unit, error, onChange }}
        help={hint}
        value={number}
        isInteger={kind === 'integer'}
        disabled={!used}
      />
    );
  }
  return (
    <Field.Root id={id} invalid={error !== undefined} disabled={!used} gap="0.5">
      <Flex
        w="full"
        gap="0.5"
        {...(kind === 'choice' ? { direction: 'column', py: '0.5' } : { align: 'center' })}
      >
        <Hint text={hint}>
          <Field.Label flex="1" fontSize="xs" fontWeight="normal" cursor="help">
            {label}
          </Field.Label>
        </Hint>
        {kind === 'choice' ? (
          <NativeSelect.Root size="xs">
            <NativeSelect.Field
              h="7"
              textOverflow="ellipsis"
              value={String(value)}
              onChange={({ target }) => onChange(Number(target.value))}
            >
              {Object.entries(choices).map(([code, meaning]) => (
                <option key={code} value={code}>
                  {meaning}
                </option>
              ))}
            </NativeSelect.Field>
            <NativeSelect.Indicator />
          </NativeSelect.Root>
        ) : (
          <CoilPicker
            {...{ id, label, machine, onChange }}
            disabled={!used}
            chosen={(value as number[] | undefined) ?? []}
          />
        )}
      </Flex>
      <Field.ErrorText fontWeight="normal">{error}</Field.ErrorText>
    </Field.Root>
  );
});

interface CoilPickerProps {
  /** The one that the field's label points to. */
  id: string;
  label: string;
  machine: Machine;
  chosen: readonly number[];
  disabled: boolean;
  onChange(chosen: number[]): void;
}

function CoilPicker({
  id,
  label,
  machine: { coils },
  chosen,
  disabled,
  onChange,
}: CoilPickerProps): ReactElement {
  // An unused list may hold indices that this machine lacks.
  const known = chosen.filter((index) => index in coils);
  const names = known.map((index) => coils[index].name).join(', ') || 'None';
  return (
    <Menu.Root ids={{ trigger: id }} closeOnSelect={false} size="sm" lazyMount unmountOnExit>
      <Menu.Trigger asChild>
        <Button
          aria-label={`${label}: ${names}`}
          disabled={disabled}
          size="2xs"
          h="7"
          w="8.625rem"
          variant="outline"
          colorPalette="gray"
          fontWeight="normal"
          justifyContent="space-between"
        >
          <Text as="span" truncate>
            {names}
          </Text>
          <ChevronDown />
        </Button>
      </Menu.Trigger>
      <Portal>
        <Menu.Positioner>
          <Menu.Content maxH="xs">
            {coils.map(({ name }, index) => (
              <Menu.CheckboxItem
                key={index}
                value={String(index)}
                checked={known.includes(index)}
                onCheckedChange={(checked) =>
                  onChange(checked ? [...known, index] : known.filter((each) => each !== index))
                }
              >
                {name}
                <Menu.ItemCommand>{index}</Menu.ItemCommand>
                <Menu.ItemIndicator />
              </Menu.CheckboxItem>
            ))}
          </Menu.Content>
        </Menu.Positioner>
      </Portal>
    </Menu.Root>
  );
}
