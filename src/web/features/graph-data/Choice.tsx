import { NativeSelect, type NativeSelectRootProps } from '@chakra-ui/react';
import { uniq } from 'es-toolkit';
import type { ReactElement } from 'react';

interface ChoiceProps extends Omit<NativeSelectRootProps, 'onChange'> {
  label: string;
  value: string;
  options: readonly (readonly [value: string, name: string])[];
  onChange(value: string): void;
}

export function Choice({ label, value, options, onChange, ...rest }: ChoiceProps): ReactElement {
  return (
    <NativeSelect.Root size="sm" {...rest}>
      <NativeSelect.Field
        aria-label={label}
        textOverflow="ellipsis"
        value={value}
        onChange={({ target }) => onChange(target.value)}
      >
        {options.map(([each, name]) => (
          <option key={each} value={each}>
            {name}
          </option>
        ))}
      </NativeSelect.Field>
      <NativeSelect.Indicator />
    </NativeSelect.Root>
  );
}

interface UnitChoiceProps {
  label: string;
  value: string | null;
  units: readonly string[];
  /** What to call the lack of a unit, where that may be chosen. */
  none?: string;
  disabled?: boolean;
  onChange(unit: string | null): void;
}

export function UnitChoice({ value, units, none, onChange, ...rest }: UnitChoiceProps): ReactElement {
  const options = uniq([...units, ...(value ? [value] : [])]).map(
    (unit) => [unit, unit === '1' ? 'Number' : unit] as const,
  );
  return (
    <Choice
      {...rest}
      value={value ?? ''}
      options={none || value === null ? [['', none ?? 'Unit'], ...options] : options}
      onChange={(unit) => onChange(unit || null)}
    />
  );
}
