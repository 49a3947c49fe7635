import { Button, Code, Flex, Link, Spacer, Stack, Text } from '@chakra-ui/react';
import { useQuery } from '@tanstack/react-query';
import { ExternalLink, NotebookPen } from 'lucide-react';
import { useEffect, useRef, useState, type ReactElement, type ReactNode } from 'react';
import { Link as RouterLink } from 'react-router-dom';
import { useSite } from '../../api/session';
import { IN_NEW_TAB, useOutsideLinks } from '../../ui/outsideLinks';
import { Page, Panel, useTitle } from '../../ui/Page';
import { Empty, Loading } from '../../ui/states';
import { hasFrame, showFrameOver } from './keptFrame';

const TIMEOUT_MS = 10_000;
const RETRY_MS = 3000;
const LOOPBACK = ['localhost', '127.0.0.1', '[::1]'];

/** A frame cannot tell that it failed. This request hides its answer, but fails if there is none. */
function answers(url: string): Promise<boolean> {
  return fetch(url, { mode: 'no-cors', cache: 'no-store', signal: AbortSignal.timeout(TIMEOUT_MS) }).then(
    () => true,
    () => false,
  );
}

function Frame({ url }: { url: string }): ReactElement {
  const [isLoaded, setLoaded] = useState(false);
  const place = useRef<HTMLDivElement>(null);
  useEffect(() => showFrameOver(place.current!, url, () => setLoaded(true)), [url]);
  useTitle('Jupyter');
  return (
    <Stack flex="1" gap="0">
      <Flex px="4" py="1.5" gap="4" fontSize="xs" borderBottomWidth="1px" bg="bg.panel">
        <Text color="fg.muted">Jupyter has its own log-in. Its token is printed where it was started.</Text>
        <Spacer />
        <Link href={url} flexShrink="0" {...IN_NEW_TAB}>
          Open in a new tab <ExternalLink size={12} />
        </Link>
      </Flex>
      <Flex ref={place} flex="1">
        {!isLoaded && <Loading label="Loading Jupyter…" />}
      </Flex>
    </Stack>
  );
}

function Unavailable({ title, children }: { title: string; children: ReactNode }): ReactElement {
  const { help } = useOutsideLinks();
  const manual = (
    <Button asChild size="sm" variant="outline">
      <RouterLink to={`${help}/notebook`}>How to set up Jupyter</RouterLink>
    </Button>
  );
  return (
    <Page title="Jupyter">
      <Panel css={{ '& code': { colorPalette: 'gray' } }}>
        <Empty icon={NotebookPen} title={title} actions={manual}>
          {children}
        </Empty>
      </Panel>
    </Page>
  );
}

function Notebook({ url }: { url: string }): ReactElement {
  const { data: isUp } = useQuery({
    queryKey: ['notebook', url],
    queryFn: () => hasFrame() || answers(url),
    gcTime: 0,
    // Once it is framed it must stay, whatever happens: it may hold unsaved work.
    staleTime: Infinity,
    refetchInterval: ({ state }) => state.data === false && RETRY_MS,
  });
  const { hostname, origin } = new URL(url);
  if (hostname !== location.hostname && LOOPBACK.includes(hostname) && LOOPBACK.includes(location.hostname)) {
    const here = Object.assign(new URL(location.href), { hostname }).href;
    return (
      <Unavailable title={`Open Separatrix at ${hostname}`}>
        Jupyter is at {hostname}, which browsers take for another site than {location.hostname}, so it could
        not log you in here.{' '}
        <Link variant="underline" href={here}>
          Go to this page at {hostname}
        </Link>
        .
      </Unavailable>
    );
  }
  if (isUp === undefined) return <Loading label="Loading Jupyter…" />;
  if (isUp) return <Frame url={url} />;
  return (
    <Unavailable title="Jupyter does not answer">
      Nothing answers at {origin}. Start it with <Code>npm run notebook</Code>, and it will appear here.
    </Unavailable>
  );
}

export function NotebookPage(): ReactElement {
  const site = useSite();
  if (!site) return <Loading />;
  if (site.notebook_url) return <Notebook url={site.notebook_url} />;
  return (
    <Unavailable title="Jupyter is not set up">
      Start it with <Code>npm run notebook</Code>, then start Separatrix with{' '}
      <Code>NOTEBOOK_URL=http://127.0.0.1:8888</Code>.
    </Unavailable>
  );
}
