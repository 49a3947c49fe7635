import { Box, Button, Flex, IconButton, Spacer } from '@chakra-ui/react';
import { CircleHelp, Menu as MenuIcon, MessageSquare } from 'lucide-react';
import type { ReactElement } from 'react';
import type { Workspace } from '../../contracts/workspaces';
import { UserMenu } from '../features/accounts';
import { AccessBadge, WorkspaceMenu, WorkspaceSelector } from '../features/workspaces';
import { ColourModeButton } from '../ui/ColourModeButton';
import { Hint } from '../ui/Hint';
import { IN_NEW_TAB, useOutsideLinks } from '../ui/outsideLinks';
import { Wordmark } from '../ui/Wordmark';
import { useNavEntries, type NavEntry } from './navEntries';
import { NavMenu } from './NavMenu';

/** On a phone, one menu stands in for the side navigation and for the links that the bar has no room for. */
function PhoneMenu({ workspaceId }: { workspaceId: string }): ReactElement {
  const { help, feedback } = useOutsideLinks();
  const entries: NavEntry[] = [
    ...useNavEntries(workspaceId),
    'divider',
    { label: 'Feedback', icon: MessageSquare, to: feedback, isOutside: true },
    { label: 'Help', icon: CircleHelp, to: help, isOutside: true },
  ];
  return (
    <NavMenu entries={entries} placement="bottom-start">
      <IconButton aria-label="Navigation" hideFrom="md" size="sm" variant="ghost" colorPalette="gray">
        <MenuIcon />
      </IconButton>
    </NavMenu>
  );
}

export function TopBar({ workspace }: { workspace: Workspace | undefined }): ReactElement {
  const { help, feedback } = useOutsideLinks();
  return (
    <Flex
      as="header"
      position="fixed"
      top="0"
      insetX="0"
      zIndex="docked"
      h="topBar"
      px={{ base: '2', md: '4' }}
      gap={{ base: '1', md: '2' }}
      align="center"
      bg="bg.panel"
      borderBottomWidth="1px"
    >
      {workspace && <PhoneMenu workspaceId={workspace.id} />}
      <Box display="flex" me="2" hideBelow="sm">
        <Wordmark to="/app" compact />
      </Box>
      <WorkspaceSelector workspace={workspace} />
      <WorkspaceMenu workspace={workspace} />
      {workspace && <AccessBadge role={workspace.role} />}
      <Spacer />
      <Button asChild hideBelow="md" size="sm" variant="ghost" colorPalette="gray">
        <a href={feedback} {...IN_NEW_TAB}>
          <MessageSquare /> Feedback
        </a>
      </Button>
      <Hint text="Help" placement="bottom">
        <IconButton asChild hideBelow="md" size="sm" variant="ghost" colorPalette="gray">
          <a href={help} aria-label="Help" {...IN_NEW_TAB}>
            <CircleHelp />
          </a>
        </IconButton>
      </Hint>
      <ColourModeButton />
      <UserMenu />
    </Flex>
  );
}
