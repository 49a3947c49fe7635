// The dialog's controls, each a labelled line.
import { chakra, Field, Flex, Input, Switch } from '@chakra-ui/react';
import { color as parseCss } from 'd3-color';
import { createContext, use, useEffect, useId, useState, type ReactElement, type ReactNode } from 'react';
import { HEX_COLOUR, numberProblem, type NumberRule } from '../../../model/imagePreset';
import { NumberField } from '../../ui/NumberField';
import { Select } from '../../ui/Select';

/** Hears of each value that a control refuses, for as long as the control shows it. */
export const ProblemListener = createContext<(id: string, problem: string | undefined) => void>(() => {});

function useReport(problem: string | undefined): void {
  const [report, id] = [use(ProblemListener), useId()];
  useEffect(() => {
    report(id, problem);
    return () => report(id, undefined);
  }, [report, id, problem]);
}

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

export function NumberSetting({
  label,
  value,
  rule,
  unit = 'px',
  check,
  disabled,
  onChange,
}: NumberSettingProps): ReactElement {
  const [refused, setRefused] = useState<{ typed: number; over: number } | null>(null);
  const problemOf = (typed: number): string | undefined =>
    numberProblem(label, typed, rule) ?? check?.(typed);
  const problem = refused?.over === value && !disabled ? problemOf(refused.typed) : undefined;
  useReport(problem);
  return (
    <NumberField
      label={label}
      unit={unit}
      value={problem ? refused?.typed : value}
      isInteger={rule.isInteger}
      disabled={disabled}
      error={problem}
      onChange={(typed) => {
        setRefused(problemOf(typed) ? { typed, over: value } : null);
        if (!problemOf(typed)) onChange(typed);
      }}
    />
  );
}

/** Takes any colour of CSS, and gives it in hexadecimal. */
export function ColourSetting({ label, value, onChange }: Control<string>): ReactElement {
  const [typed, setTyped] = useState<string | null>(null);
  const problem =
    typed === null || parseCss(typed)
      ? undefined
      : `${label} must be a valid color, such as #2563eb or #2563eb80.`;
  useReport(problem);
  const hex = parseCss(value)!.formatHex8();
  return (
    <Line label={label} error={problem}>
      <Input
        size="2xs"
        w="5.5rem"
        spellCheck={false}
        autoComplete="off"
        value={typed ?? value}
        onChange={({ target: { value: text } }) => {
          setTyped(text);
          const colour = parseCss(text);
          if (colour) onChange(HEX_COLOUR.test(text) ? text : colour.formatHex8());
        }}
        onBlur={() => problem || setTyped(null)}
      />
      <chakra.input
        type="color"
        aria-label={`Pick the ${label.toLowerCase()}`}
        w="2.75rem"
        h="7"
        bg="transparent"
        cursor="pointer"
        value={hex.slice(0, 7)}
        onChange={({ target }) => {
          setTyped(null);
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

export function ChoiceSetting<Value extends string>(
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
