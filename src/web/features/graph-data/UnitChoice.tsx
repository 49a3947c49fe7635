import { uniq } from 'es-toolkit';
import type { ReactElement } from 'react';
import { Select } from '../../ui/Select';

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
    <Select
      {...rest}
      value={value ?? ''}
      options={none || value === null ? [['', none ?? 'Unit'], ...options] : options}
      onChange={(unit) => onChange(unit || null)}
    />
  );
}
