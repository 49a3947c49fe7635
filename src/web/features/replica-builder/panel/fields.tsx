// Unlike the shared number field, these keep every digit, take a decimal comma, and wait for Enter where a
// half-typed size would destroy a shape.
import { Flex, Heading, Input, Stack, Text } from '@chakra-ui/react';
import { clamp } from 'es-toolkit';
import { useId, useState, type ComponentProps, type ReactElement, type ReactNode } from 'react';
import { DRAWING_LIMITS, readNumberText } from '../../../../model/replica/drawing';

export const NOT_A_NUMBER = 'Enter a number, such as 1.5 or 2e-3.';

interface RowProps extends Pick<
  ComponentProps<'input'>,
  'value' | 'placeholder' | 'onChange' | 'onBlur' | 'onKeyDown'
> {
  label: string;
  /** Undefined makes it a row for words, whose field is wide. */
  unit?: string;
  help?: string;
  error?: string;
  /** Takes room from the unit, for many digits. */
  isLong?: boolean;
}

export function FieldRow({ label, unit, help, error, isLong, ...input }: RowProps): ReactElement {
  const id = useId();
  return (
    <div>
      <Flex align="center" gap="1.5" fontSize="xs" title={help}>
        <label htmlFor={id} style={{ flex: 1 }}>
          {label}
        </label>
        <Input
          id={id}
          aria-invalid={error !== undefined}
          aria-description={[unit, help].join(' ').trim()}
          size="2xs"
          w={unit === undefined ? '11rem' : isLong ? '6.5rem' : '5.5rem'}
          textAlign={unit === undefined ? 'start' : 'end'}
          fontVariantNumeric="tabular-nums"
          autoComplete="off"
          spellCheck={false}
          {...input}
        />
        {unit !== undefined && (
          <Text w={isLong ? '7' : '11'} color="fg.muted">
            {unit}
          </Text>
        )}
      </Flex>
      {error && (
        <Text role="alert" mt="0.5" fontSize="xs" color="fg.error">
          {error}
        </Text>
      )}
    </div>
  );
}

export interface QuantityProps {
  label: string;
  unit?: string;
  help?: string;
  /** Undefined where the selected shapes differ. */
  value: number | undefined;
  least?: number;
  most?: number;
  decimals?: number;
  /** Of the up and down arrows; ten times as far with Shift. */
  step?: number;
  /** Applies each number as it is typed. */
  isLive?: boolean;
  onChange(value: number): void;
}

const ARROWS: Record<string, number> = { ArrowUp: 1, ArrowDown: -1 };
const FARTHEST = DRAWING_LIMITS.millimetres;

/** A number that is clamped to its range. */
export function QuantityField(props: QuantityProps): ReactElement {
  const {
    label,
    unit = '',
    help,
    value,
    least = -FARTHEST,
    most = FARTHEST,
    decimals = 3,
    step = 1,
    isLive,
  } = props;
  const [typed, setTyped] = useState<string | null>(null);
  const [isGarbled, setIsGarbled] = useState(false);
  const rounded = (number: number): number => Number(number.toFixed(decimals)) + 0;

  function apply(number: number): void {
    const allowed = rounded(clamp(number, least, most));
    if (allowed !== value) props.onChange(allowed);
  }

  function showValue(): void {
    setTyped(null);
    setIsGarbled(false);
  }

  function commit(): void {
    if (typed === null || typed.trim() === '') return showValue();
    const number = readNumberText(typed);
    if (Number.isNaN(number)) return setIsGarbled(true);
    apply(number);
    showValue();
  }

  return (
    <FieldRow
      {...{ label, unit, help }}
      isLong={decimals > 6}
      error={isGarbled ? NOT_A_NUMBER : undefined}
      value={typed ?? (value === undefined ? '' : rounded(value))}
      placeholder={value === undefined ? 'Mixed' : undefined}
      onChange={({ target }) => {
        setTyped(target.value);
        const number = readNumberText(target.value);
        if (isLive && number >= least && number <= most) apply(number);
      }}
      onBlur={commit}
      onKeyDown={(event) => {
        if (event.key === 'Enter') commit();
        if (event.key === 'Escape') showValue();
        if (!(event.key in ARROWS)) return;
        event.preventDefault();
        const from = typed === null ? (value ?? 0) : readNumberText(typed);
        if (Number.isNaN(from)) return;
        apply(from + ARROWS[event.key] * step * (event.shiftKey ? 10 : 1));
        showValue();
      }}
    />
  );
}

export function Section({
  title,
  actions,
  children,
}: {
  title: string;
  actions?: ReactNode;
  children: ReactNode;
}): ReactElement {
  return (
    <Stack as="section" gap="1.5" p="3" borderTopWidth="1px">
      <Flex align="center" justify="space-between" h="5">
        <Heading as="h3" size="xs" fontWeight="semibold">
          {title}
        </Heading>
        {actions}
      </Flex>
      {children}
    </Stack>
  );
}
