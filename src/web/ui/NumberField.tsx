import { Field, Flex, Input, Text } from '@chakra-ui/react';
import { useEffect, useRef, useState, type KeyboardEvent, type ReactElement } from 'react';
import { Hint } from './Hint';
import { nudge, parseNumber, showNumber } from './numberText';

interface NumberFieldProps {
  label: string;
  /** For screen readers, where the label alone is ambiguous. */
  fullLabel?: string;
  unit: string;
  help?: string;
  value: number | undefined;
  isInteger?: boolean;
  disabled?: boolean;
  error?: string;
  onChange(value: number): void;
}

/** A pause in typing that counts as the end of a number, so that 1500 is not tried as 1, 15 and 150 [ms]. */
const TYPING_PAUSE = 350;
const NUDGES: Record<string, number> = { ArrowUp: 1, ArrowDown: -1 };

/** A labelled number on one line. The up and down arrows nudge it, ten times as far with Shift. */
export function NumberField(props: NumberFieldProps): ReactElement {
  const { label, fullLabel, unit, help, value, isInteger = false, disabled, error, onChange } = props;
  /** Null while the field shows its value, which keeps all its digits until it is edited. */
  const [typed, setTyped] = useState<string | null>(null);
  const [isGarbled, setIsGarbled] = useState(false);
  const pause = useRef<ReturnType<typeof setTimeout>>(undefined);
  useEffect(() => () => clearTimeout(pause.current), []);

  function commit(text: string | null): boolean {
    clearTimeout(pause.current);
    if (text === null) return true;
    const number = parseNumber(text);
    setIsGarbled(Number.isNaN(number));
    if (!Number.isNaN(number) && number !== value) onChange(number);
    return !Number.isNaN(number);
  }

  function showValue(): void {
    clearTimeout(pause.current);
    setTyped(null);
    setIsGarbled(false);
  }

  function onKeyDown(event: KeyboardEvent): void {
    if (event.key === 'Enter' && commit(typed)) showValue();
    if (event.key === 'Escape') showValue();
    if (!(event.key in NUDGES)) return;
    event.preventDefault();
    const from = parseNumber(typed ?? showNumber(value ?? 0));
    if (Number.isNaN(from)) return;
    showValue();
    onChange(nudge(from, NUDGES[event.key] * (event.shiftKey ? 10 : 1), isInteger));
  }

  const message = isGarbled ? 'Enter a number, such as 1.5 or 2e-3.' : error;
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
          aria-description={[unit, help].join(' ')}
          size="2xs"
          w="5.5rem"
          flexShrink="0"
          textAlign="end"
          fontVariantNumeric="tabular-nums"
          autoComplete="off"
          spellCheck={false}
          value={typed ?? showNumber(value)}
          onChange={({ target: { value: text } }) => {
            setTyped(text);
            clearTimeout(pause.current);
            pause.current = setTimeout(() => commit(text), TYPING_PAUSE);
          }}
          onBlur={() => commit(typed) && showValue()}
          onKeyDown={onKeyDown}
        />
        <Text w="2.75rem" flexShrink="0" fontSize="xs" color="fg.muted" whiteSpace="nowrap">
          {unit}
        </Text>
      </Flex>
      <Field.ErrorText fontWeight="normal">{message}</Field.ErrorText>
    </Field.Root>
  );
}
