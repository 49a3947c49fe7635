import { Menu } from '@chakra-ui/react';
import type { LucideIcon } from 'lucide-react';
import type { ReactElement } from 'react';

interface MenuItemProps {
  icon: LucideIcon;
  label: string;
  disabled?: boolean;
  onClick(): void;
}

export function MenuItem({ icon: Icon, label, disabled, onClick }: MenuItemProps): ReactElement {
  return (
    <Menu.Item
      value={label}
      overflowWrap="anywhere"
      disabled={disabled}
      onClick={disabled ? undefined : onClick}
    >
      <Icon size={14} /> {label}
    </Menu.Item>
  );
}
