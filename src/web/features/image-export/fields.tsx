// The dialog's controls, each a labelled line.
import { chakra, Field, Flex, Input, Switch } from '@chakra-ui/react';
import { color as parseCss } from 'd3-color';
import type { ReactElement, ReactNode } from 'react';
import { HEX_COLOUR, type NumberRule } from '../../../graphs/imagePreset';
import { NumberField } from '../../ui/NumberField';
import { Select } from '../../ui/Select';
import { useTypedText } from '../../ui/useTypedText';

interface Control<Value> {
  label: string;
  value: Value;
  disabled?: boolean;
  onChange(value: Value): void;
}

function Line({
  label,
  error,
  disabled,
  children,
}: {
  label: string;
  error?: string;
  disabled?: boolean;
  children: ReactNode;
}): ReactElement {
  return (
    <Field.Root invalid={error !== undefined} disabled={disabled} gap="0.5">
      <Flex align="center" gap="1.5" w="full">
        <Field.Label flex="1" fontSize="xs" fontWeight="normal" whiteSpace="nowrap">
          {label}
        </Field.Label>
        {children}
      </Flex>
      <Field.ErrorText fontWeight="normal">{error}</Field.ErrorText>
    </Field.Root>
  );
}

interface NumberSettingProps extends Control<number> {
  rule: NumberRule;
  unit?: string;
  /** A reason to refuse a value that the rule allows. */
  check?(value: number): string | undefined;
}

export function NumberSetting({ rule, unit = 'px', ...field }: NumberSettingProps): ReactElement {
  return <NumberField unit={unit} {...rule} {...field} />;
}

/** Takes any colour of CSS, and gives it in hexadecimal. */
export function ColourSetting({ label, value, onChange }: Control<string>): ReactElement {
  const { input, complaint, drop } = useTypedText({
    label,
    value,
    shown: value,
    restore: onChange,
    commit(text) {
      const colour = parseCss(text);
      if (!colour) return 'Enter a valid color, such as #2563eb or #2563eb80.';
      return onChange(HEX_COLOUR.test(text) ? text : colour.formatHex8());
    },
  });
  const hex = parseCss(value)!.formatHex8();
  return (
    <Line label={label} error={complaint}>
      <Input size="2xs" w="5.5rem" {...input} />
      <chakra.input
        type="color"
        aria-label={`Pick the ${label.toLowerCase()}`}
        w="2.75rem"
        h="7"
        bg="transparent"
        cursor="pointer"
        value={hex.slice(0, 7)}
        onChange={({ target }) => {
          drop();
          // A colour picked for a wholly transparent setting is meant to be seen.
          onChange(target.value + (hex.endsWith('00') ? 'ff' : hex.slice(7)));
        }}
      />
    </Line>
  );
}

const WIDE = '11.5rem';

export function TextSetting({ label, value, disabled, onChange }: Control<string>): ReactElement {
  return (
    <Line label={label} disabled={disabled}>
      <Input
        size="2xs"
        w={WIDE}
        maxLength={300}
        autoComplete="off"
        value={value}
        onChange={({ target }) => onChange(target.value)}
      />
    </Line>
  );
}

export function ChoiceSetting<Value extends string | number>(
  props: Control<Value> & { choices: readonly (readonly [Value, string])[] },
): ReactElement {
  const { label, value, choices, onChange } = props;
  return (
    <Line label={label}>
      <Select size="xs" w={WIDE} value={value} options={choices} onChange={onChange} />
    </Line>
  );
}

export function SwitchSetting({ label, value, onChange }: Control<boolean>): ReactElement {
  return (
    <Switch.Root
      size="sm"
      h="7"
      justifyContent="space-between"
      checked={value}
      onCheckedChange={({ checked }) => onChange(checked)}
    >
      <Switch.HiddenInput />
      <Switch.Label fontSize="xs" fontWeight="normal">
        {label}
      </Switch.Label>
      <Switch.Control />
    </Switch.Root>
  );
}
