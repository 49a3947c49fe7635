import { NativeSelect, type NativeSelectFieldProps, type NativeSelectRootProps } from '@chakra-ui/react';
import type { ReactElement } from 'react';

type Option<Value> = readonly [value: Value, name: string];

interface OptionGroup<Value> {
  heading: string;
  options: readonly Option<Value>[];
}

interface SelectProps<Value> extends Omit<NativeSelectRootProps, 'onChange'> {
  /** For screen readers. Leave it out inside a field that has a label. */
  label?: string;
  value: Value | undefined;
  options: readonly (Option<Value> | OptionGroup<Value>)[];
  /** Shown while the value is none of the options. */
  placeholder?: string;
  /** For the element itself. Other style props place it. */
  fieldStyle?: NativeSelectFieldProps;
  /** As wide as its choice, and without a frame, for title bars and toolbars. */
  isQuiet?: boolean;
  onChange(value: NoInfer<Value>): void;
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

const showOption = ([value, name]: Option<string | number>): ReactElement => (
  <option key={value} value={value}>
    {name}
  </option>
);

export function Select<Value extends string | number>(props: SelectProps<Value>): ReactElement {
  const { label, value, options, placeholder = 'Choose…', fieldStyle, isQuiet, onChange, ...layout } = props;
  const values = options.flatMap((each) => ('heading' in each ? each.options : [each])).map(([each]) => each);
  const isChosen = value !== undefined && values.includes(value);
  return (
    <NativeSelect.Root size="sm" {...(isQuiet && QUIET_ROOT)} {...layout}>
      <NativeSelect.Field
        aria-label={label}
        textOverflow="ellipsis"
        {...(isQuiet && { ...QUIET_FIELD, title: label })}
        {...fieldStyle}
        value={isChosen ? value : ''}
        onChange={({ target }) => onChange(values.find((each) => String(each) === target.value)!)}
      >
        {!isChosen && (
          <option value="" disabled>
            {placeholder}
          </option>
        )}
        {options.map((each) =>
          'heading' in each
            ? each.options.length > 0 && (
                <optgroup key={each.heading} label={each.heading}>
                  {each.options.map(showOption)}
                </optgroup>
              )
            : showOption(each),
        )}
      </NativeSelect.Field>
      <NativeSelect.Indicator insetEnd={isQuiet ? '1' : undefined} />
    </NativeSelect.Root>
  );
}
