import { Button, Menu, Portal, Text, type ButtonProps } from '@chakra-ui/react';
import { ChevronDown } from 'lucide-react';
import type { ReactElement } from 'react';
import type { Machine } from '../../../model/machine';
import { isNumberList } from '../../../model/text/decimal';
import { showValue } from '../../ui/numberText';
import { Select } from '../../ui/Select';

interface ChoiceSelectProps {
  choices: Readonly<Record<number, string>>;
  value: unknown;
  /** Puts each choice's number before its meaning. */
  numbered?: boolean;
  onChange(value: number): void;
}

/** It takes its label and state from the `Field.Root` around it. */
export function ChoiceSelect({ choices, value, numbered, onChange }: ChoiceSelectProps): ReactElement {
  const code = typeof value === 'number' ? value : undefined;
  return (
    <Select
      size="xs"
      fieldStyle={{ h: '7', title: choices[code ?? NaN] }}
      value={code}
      placeholder={showValue(value) || undefined}
      options={Object.entries(choices).map(
        ([each, text]) => [Number(each), numbered ? `${each}: ${text}` : text] as const,
      )}
      onChange={onChange}
    />
  );
}

interface CoilPickerProps extends Pick<ButtonProps, 'w'> {
  /** The one that the field's label points to. */
  id: string;
  label: string;
  machine: Machine;
  /** Indices, or whatever a file holds in their place. */
  chosen: unknown;
  disabled?: boolean;
  onChange(chosen: number[]): void;
}

export function CoilPicker({
  id,
  label,
  machine: { coils },
  chosen,
  disabled,
  w = '8.625rem',
  onChange,
}: CoilPickerProps): ReactElement {
  // An unused list may hold indices that this machine lacks.
  const known = isNumberList(chosen) ? chosen.filter((index) => index in coils) : [];
  const names = known.map((index) => coils[index].name).join(', ') || 'None';
  return (
    <Menu.Root ids={{ trigger: id }} closeOnSelect={false} size="sm" lazyMount unmountOnExit>
      <Menu.Trigger asChild>
        <Button
          aria-label={`${label}: ${names}`}
          disabled={disabled}
          size="2xs"
          h="7"
          w={w}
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
