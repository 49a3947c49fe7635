import { NativeSelect, type NativeSelectRootProps } from '@chakra-ui/react';
import type { ReactElement } from 'react';

interface SmallSelectProps extends Omit<NativeSelectRootProps, 'onChange'> {
  label: string;
  value: string;
  options: readonly (readonly [value: string, name: string])[];
  onChange(value: string): void;
}

/** As wide as its choice, and without a frame, for title bars and toolbars. */
export function SmallSelect({ label, value, options, onChange, ...layout }: SmallSelectProps): ReactElement {
  return (
    <NativeSelect.Root size="xs" variant="plain" w="auto" flexShrink="0" {...layout}>
      <NativeSelect.Field
        aria-label={label}
        title={label}
        h="6"
        ps="1.5"
        pe="5"
        maxW="32"
        color="fg.muted"
        cursor="pointer"
        textOverflow="ellipsis"
        css={{ fieldSizing: 'content' }}
        _hover={{ bg: 'bg.muted' }}
        value={value}
        onChange={({ target }) => onChange(target.value)}
      >
        {options.map(([each, name]) => (
          <option key={each} value={each}>
            {name}
          </option>
        ))}
      </NativeSelect.Field>
      <NativeSelect.Indicator insetEnd="1" />
    </NativeSelect.Root>
  );
}
