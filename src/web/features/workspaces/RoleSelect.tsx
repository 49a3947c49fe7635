import { NativeSelect } from '@chakra-ui/react';
import type { ReactElement } from 'react';
import { GUEST_ROLES, ROLE_NAMES, type GuestRole, type Role } from '../../../model/roles';

interface RoleSelectProps {
  label: string;
  value: Role;
  disabled?: boolean;
  onChange(role: GuestRole): void;
}

export function RoleSelect({ label, value, disabled, onChange }: RoleSelectProps): ReactElement {
  return (
    <NativeSelect.Root size="sm" w="28" flexShrink="0" disabled={disabled}>
      <NativeSelect.Field
        aria-label={label}
        value={value}
        onChange={(event) => onChange(event.target.value as GuestRole)}
      >
        {(value === 'OWNER' ? [value] : GUEST_ROLES).map((role) => (
          <option key={role} value={role}>
            {ROLE_NAMES[role]}
          </option>
        ))}
      </NativeSelect.Field>
      <NativeSelect.Indicator />
    </NativeSelect.Root>
  );
}
