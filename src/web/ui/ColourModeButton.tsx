import { IconButton } from '@chakra-ui/react';
import { Moon, Sun } from 'lucide-react';
import { useTheme } from 'next-themes';
import type { ReactElement } from 'react';
import { Hint } from './Hint';

export function ColourModeButton(): ReactElement {
  const { resolvedTheme, setTheme } = useTheme();
  const other = resolvedTheme === 'dark' ? 'light' : 'dark';
  const label = `Switch to ${other} mode`;
  return (
    <Hint text={label} placement="bottom">
      <IconButton
        aria-label={label}
        size="sm"
        variant="ghost"
        colorPalette="gray"
        onClick={() => setTheme(other)}
      >
        {other === 'dark' ? <Moon /> : <Sun />}
      </IconButton>
    </Hint>
  );
}
