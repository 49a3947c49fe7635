import { Kbd, Portal, Tooltip } from '@chakra-ui/react';
import type { ReactElement, ReactNode } from 'react';

interface HintProps {
  text: ReactNode;
  /** The key that does the same. */
  shortcut?: string;
  placement?: 'top' | 'bottom' | 'left' | 'right';
  children: ReactElement;
}

/** A tooltip on hover or keyboard focus. */
export function Hint({ text, shortcut, placement = 'top', children }: HintProps): ReactElement {
  return (
    <Tooltip.Root openDelay={350} closeDelay={50} positioning={{ placement }} lazyMount unmountOnExit>
      <Tooltip.Trigger asChild>{children}</Tooltip.Trigger>
      <Portal>
        <Tooltip.Positioner>
          <Tooltip.Content fontWeight="normal" whiteSpace="pre-line">
            {text}
            {shortcut && (
              <Kbd size="sm" ms="2" variant="subtle" colorPalette="gray">
                {shortcut}
              </Kbd>
            )}
          </Tooltip.Content>
        </Tooltip.Positioner>
      </Portal>
    </Tooltip.Root>
  );
}
