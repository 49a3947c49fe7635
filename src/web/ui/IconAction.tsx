import { IconButton } from '@chakra-ui/react';
import type { LucideIcon } from 'lucide-react';
import type { ReactElement } from 'react';
import { Hint } from './Hint';

export const COMMAND_KEY = /Mac|iPhone|iPad/.test(navigator.userAgent) ? '⌘' : 'Ctrl';

interface IconActionProps {
  label: string;
  icon: LucideIcon;
  shortcut?: string;
  /** Makes it a toggle. */
  isOn?: boolean;
  disabled?: boolean;
  onClick(): void;
}

export function IconAction({
  label,
  icon: Icon,
  shortcut,
  isOn,
  disabled,
  onClick,
}: IconActionProps): ReactElement {
  return (
    <Hint text={label} shortcut={shortcut}>
      <IconButton
        aria-label={label}
        aria-pressed={isOn}
        size="xs"
        variant={isOn ? 'subtle' : 'ghost'}
        colorPalette={isOn ? 'brand' : 'gray'}
        disabled={disabled}
        onClick={onClick}
      >
        <Icon />
      </IconButton>
    </Hint>
  );
}
