import type { ReactElement } from 'react';
import { GUEST_ROLES, ROLE_NAMES, type GuestRole, type Role } from '../../../model/platform/roles';
import { Select } from '../../ui/Select';

interface RoleSelectProps {
  label: string;
  value: Role;
  disabled?: boolean;
  onChange(role: GuestRole): void;
}

export function RoleSelect({ label, value, disabled, onChange }: RoleSelectProps): ReactElement {
  const options = (value === 'OWNER' ? [value] : GUEST_ROLES).map(
    (role) => [role, ROLE_NAMES[role]] as const,
  );
  return (
    <Select
      label={label}
      w="28"
      flexShrink="0"
      disabled={disabled}
      value={value}
      options={options}
      onChange={(role) => role !== 'OWNER' && onChange(role)}
    />
  );
}
