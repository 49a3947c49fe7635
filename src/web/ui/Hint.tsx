import { Kbd, Portal, Tooltip } from '@chakra-ui/react';
import { useEffect, useState, type ReactElement, type ReactNode } from 'react';

interface HintProps {
  text: ReactNode;
  /** The key that does the same. */
  shortcut?: string;
  placement?: 'top' | 'bottom' | 'left' | 'right';
  /** For what does nothing else when pressed. A finger cannot hover. */
  opensOnTap?: boolean;
  children: ReactElement;
}

/** A tooltip on hover or keyboard focus. */
export function Hint({ text, shortcut, placement = 'top', opensOnTap, children }: HintProps): ReactElement {
  const [isOpen, setOpen] = useState(false);
  useEffect(() => {
    if (!opensOnTap || !isOpen) return;
    const close = (): void => setOpen(false);
    addEventListener('touchstart', close);
    return () => removeEventListener('touchstart', close);
  }, [opensOnTap, isOpen]);

  return (
    <Tooltip.Root
      openDelay={350}
      closeDelay={50}
      positioning={{ placement }}
      lazyMount
      unmountOnExit
      {...(opensOnTap && {
        open: isOpen,
        onOpenChange: ({ open }) => setOpen(open),
        closeOnClick: false,
        closeOnPointerDown: false,
      })}
    >
      <Tooltip.Trigger asChild onClick={opensOnTap ? () => setOpen(true) : undefined}>
        {children}
      </Tooltip.Trigger>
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
