import {
  CloseButton,
  Drawer,
  Flex,
  Heading,
  IconButton,
  Portal,
  Tabs,
  useBreakpointValue,
} from '@chakra-ui/react';
import { useAtom } from 'jotai';
import { Pin, PinOff } from 'lucide-react';
import { useState, type ReactElement, type ReactNode } from 'react';
import { recall, remember } from '../../ui/browserStorage';
import { Hint } from '../../ui/Hint';
import { DRAWER_TABS, drawerTabAtom, isDrawerOpenAtom, type DrawerTab } from './atoms';

export const DRAWER_WIDTH = '27.5rem';
export const DRAWER_TITLE = 'Customize Graphs';
const PINNED_KEY = 'graphDrawerPinned.1';

export interface Pinning {
  isPinned: boolean;
  setPinned(isPinned: boolean): void;
}

/** A narrow window has no room for the drawer beside the graphs, whatever was chosen in a wide one. */
export function usePinning(): Pinning {
  const [isWanted, setIsWanted] = useState(() => recall(PINNED_KEY) === 'true');
  const hasRoom = useBreakpointValue({ base: false, lg: true }, { ssr: false });
  return {
    isPinned: isWanted && hasRoom === true,
    setPinned(isPinned) {
      setIsWanted(isPinned);
      remember(PINNED_KEY, isPinned ? 'true' : undefined);
    },
  };
}

interface DrawerProps extends Pinning {
  hasFiles: boolean;
  tabs: Record<DrawerTab, ReactNode>;
}

export function SettingsDrawer({ isPinned, setPinned, hasFiles, tabs }: DrawerProps): ReactElement {
  const [isOpen, setIsOpen] = useAtom(isDrawerOpenAtom);
  const [tab, setTab] = useAtom(drawerTabAtom);
  const pinLabel = isPinned ? 'Unpin the drawer' : 'Pin the drawer beside the graphs';

  const content = (
    <>
      <Flex align="center" gap="1" ps="4" pe="2" pt="2">
        <Heading as="h2" size="md" flex="1">
          {DRAWER_TITLE}
        </Heading>
        <Hint text={pinLabel} placement="bottom">
          <IconButton
            aria-label={pinLabel}
            hideBelow="lg"
            size="sm"
            variant="ghost"
            colorPalette="gray"
            onClick={() => {
              setIsOpen(isPinned);
              setPinned(!isPinned);
            }}
          >
            {isPinned ? <PinOff /> : <Pin />}
          </IconButton>
        </Hint>
        <CloseButton
          size="sm"
          colorPalette="gray"
          onClick={() => {
            setIsOpen(false);
            if (isPinned) setPinned(false);
          }}
        />
      </Flex>
      <Tabs.Root
        value={hasFiles ? tab : 'Files'}
        onValueChange={({ value }) => setTab(value as DrawerTab)}
        fitted
        lazyMount
        unmountOnExit
        display="flex"
        flexDirection="column"
        flex="1"
        minH="0"
      >
        <Tabs.List px="4" flexShrink="0">
          {DRAWER_TABS.map((name) => (
            <Tabs.Trigger key={name} value={name} disabled={!hasFiles && name !== 'Files'}>
              {name}
            </Tabs.Trigger>
          ))}
        </Tabs.List>
        {DRAWER_TABS.map((name) => (
          <Tabs.Content key={name} value={name} p="4" flex="1" overflowY="auto" focusVisibleRing="inside">
            {tabs[name]}
          </Tabs.Content>
        ))}
      </Tabs.Root>
    </>
  );

  if (isPinned) {
    return (
      <Flex
        as="aside"
        aria-label={DRAWER_TITLE}
        direction="column"
        position="fixed"
        top="var(--chakra-sizes-top-bar)"
        bottom="0"
        insetEnd="0"
        w={DRAWER_WIDTH}
        bg="bg.panel"
        borderStartWidth="1px"
      >
        {content}
      </Flex>
    );
  }
  return (
    <Drawer.Root
      open={isOpen}
      onOpenChange={({ open }) => setIsOpen(open)}
      initialFocusEl={() => document.querySelector('[role=dialog] [role=tab][aria-selected=true]')}
      // The graphs stay bright and can be scrolled, so that each change is seen.
      preventScroll={false}
    >
      <Portal>
        <Drawer.Positioner>
          <Drawer.Content aria-label={DRAWER_TITLE} maxW={DRAWER_WIDTH} borderStartWidth="1px">
            {content}
          </Drawer.Content>
        </Drawer.Positioner>
      </Portal>
    </Drawer.Root>
  );
}
