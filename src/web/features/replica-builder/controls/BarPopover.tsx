import { Button, Popover, Portal, Span, Stack } from '@chakra-ui/react';
import type { LucideIcon } from 'lucide-react';
import type { ReactElement, ReactNode } from 'react';

interface BarPopoverProps {
  title: string;
  /** Stands beside the icon where there is room. */
  shortTitle: string;
  icon: LucideIcon;
  width?: string;
  children: ReactNode;
}

export function BarPopover({
  title,
  shortTitle,
  icon: Icon,
  width = '18rem',
  children,
}: BarPopoverProps): ReactElement {
  return (
    <Popover.Root size="xs" lazyMount unmountOnExit positioning={{ placement: 'top-end' }}>
      <Popover.Trigger asChild>
        <Button aria-label={title} title={title} size="xs" variant="ghost" colorPalette="gray" px="1.5">
          <Icon /> <Span hideBelow="xl">{shortTitle}</Span>
        </Button>
      </Popover.Trigger>
      <Portal>
        <Popover.Positioner>
          <Popover.Content aria-label={title} w={width} maxW="calc(100vw - 1rem)">
            <Popover.Body tabIndex={0} overflowY="auto" focusVisibleRing="inside">
              <Stack gap="1.5">
                <Popover.Title fontWeight="semibold">{title}</Popover.Title>
                {children}
              </Stack>
            </Popover.Body>
          </Popover.Content>
        </Popover.Positioner>
      </Portal>
    </Popover.Root>
  );
}
