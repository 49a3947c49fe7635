import { Flex, SkipNavLink } from '@chakra-ui/react';
import type { ReactElement } from 'react';
import { Outlet } from 'react-router-dom';
import { MathGate } from '../features/math';
import { WorkspaceGate } from '../features/workspaces';
import { SideNav } from './SideNav';
import { TopBar } from './TopBar';

export function Shell(): ReactElement {
  return (
    <WorkspaceGate>
      {(workspace, placeholder) => (
        <>
          <SkipNavLink id="content" zIndex="skipNav">
            Skip to content
          </SkipNavLink>
          <TopBar workspace={workspace} />
          {workspace && <SideNav workspaceId={workspace.id} />}
          <Flex
            as="main"
            id="content"
            tabIndex={-1}
            outline="none"
            flex="1"
            direction="column"
            mt="var(--chakra-sizes-top-bar)"
            ms={workspace && { md: 'var(--chakra-sizes-side-nav)' }}
          >
            {/* The key keeps one workspace's page state from showing in the next. */}
            <MathGate>{workspace ? <Outlet key={workspace.id} /> : placeholder}</MathGate>
          </Flex>
        </>
      )}
    </WorkspaceGate>
  );
}
