import { Flex, Progress } from '@chakra-ui/react';
import { Global } from '@emotion/react';
import { QueryClientProvider } from '@tanstack/react-query';
import type { ReactElement } from 'react';
import { Outlet, ScrollRestoration, useNavigation } from 'react-router-dom';
import { keepFresh } from '../api/keepFresh';
import { queryClient } from '../api/queryClient';
import { useUserQuery } from '../api/session';
import { Pending } from '../ui/states';
import { Toasts } from '../ui/Toasts';

keepFresh();

/** The old page stays while the next one's code loads, so a slow network needs a sign that the click was heard. */
function NavigationProgress(): ReactElement | null {
  if (useNavigation().state === 'idle') return null;
  return (
    <Progress.Root
      value={null}
      shape="square"
      position="fixed"
      top="0"
      insetX="0"
      zIndex="toast"
      animation="fade-in 150ms 200ms backwards"
    >
      <Progress.Track h="0.5" aria-label="Loading the page">
        <Progress.Range />
      </Progress.Track>
    </Progress.Root>
  );
}

function OnceUserIsKnown(): ReactElement {
  const user = useUserQuery();
  return user.data === undefined ? <Pending query={user} subject="your account" /> : <Outlet />;
}

/** Surrounds every page that talks to the API. */
export function Platform(): ReactElement {
  return (
    <QueryClientProvider client={queryClient}>
      {/* Tabular figures widen Inter's hyphens too, so here only columns of numbers have them. */}
      <Global styles={{ body: { fontVariantNumeric: 'normal' } }} />
      <Flex direction="column" minH="100dvh" bg="bg.page">
        <OnceUserIsKnown />
      </Flex>
      <NavigationProgress />
      <ScrollRestoration />
      <Toasts />
    </QueryClientProvider>
  );
}
