import { NativeSelect, type NativeSelectRootProps } from '@chakra-ui/react';
import type { ReactElement } from 'react';

interface SelectProps<Value> extends Omit<NativeSelectRootProps, 'onChange'> {
  /** For screen readers. Leave it out inside a field that has a label. */
  label?: string;
  value: Value;
  options: readonly (readonly [value: Value, name: string])[];
  /** As wide as its choice, and without a frame, for title bars and toolbars. */
  isQuiet?: boolean;
  onChange(value: Value): void;
}

const QUIET_ROOT = { size: 'xs', variant: 'plain', w: 'auto', flexShrink: 0 } as const;
const QUIET_FIELD = {
  h: '6',
  ps: '1.5',
  pe: '5',
  maxW: '32',
  color: 'fg.muted',
  cursor: 'pointer',
  css: { fieldSizing: 'content' },
  _hover: { bg: 'bg.muted' },
} as const;

export function Select<Value extends string>(props: SelectProps<Value>): ReactElement {
  const { label, value, options, isQuiet, onChange, ...layout } = props;
  return (
    <NativeSelect.Root size="sm" {...(isQuiet && QUIET_ROOT)} {...layout}>
      <NativeSelect.Field
        aria-label={label}
        textOverflow="ellipsis"
        {...(isQuiet && { ...QUIET_FIELD, title: label })}
        value={value}
        onChange={({ target }) => onChange(target.value as Value)}
      >
        {options.map(([each, name]) => (
          <option key={each} value={each}>
            {name}
          </option>
        ))}
      </NativeSelect.Field>
      <NativeSelect.Indicator insetEnd={isQuiet ? '1' : undefined} />
    </NativeSelect.Root>
  );
}
