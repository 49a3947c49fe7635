import { Box, Button, chakra, Code, Flex } from '@chakra-ui/react';
import { NotebookPen } from 'lucide-react';
import { useState, type ReactElement } from 'react';
import { Link as RouterLink } from 'react-router-dom';
import { useSite } from '../../api/session';
import { useOutsideLinks } from '../../ui/outsideLinks';
import { Page, Panel, useTitle } from '../../ui/Page';
import { Empty, Loading } from '../../ui/states';

function Frame({ url }: { url: string }): ReactElement {
  const [isLoaded, setLoaded] = useState(false);
  useTitle('Jupyter');
  return (
    <Box flex="1" position="relative">
      <chakra.iframe
        title="Jupyter"
        src={url}
        allow="clipboard-read; clipboard-write"
        position="absolute"
        boxSize="full"
        onLoad={() => setLoaded(true)}
      />
      {!isLoaded && (
        <Flex position="absolute" inset="0" bg="bg.page">
          <Loading label="Loading Jupyter…" />
        </Flex>
      )}
    </Box>
  );
}

export function NotebookPage(): ReactElement {
  const site = useSite();
  const { help } = useOutsideLinks();
  if (!site) return <Loading />;
  if (site.notebook_url) return <Frame url={site.notebook_url} />;
  const examples = (
    <Button asChild size="sm" variant="outline">
      <RouterLink to={`${help}/api`}>See the API examples</RouterLink>
    </Button>
  );
  return (
    <Page title="Jupyter">
      <Panel>
        <Empty icon={NotebookPen} title="Jupyter is not available yet" actions={examples}>
          It appears here once the administrator sets <Code colorPalette="gray">NOTEBOOK_URL</Code> to a
          Jupyter server. Meanwhile, a notebook of your own can read this workspace's files with an API key.
        </Empty>
      </Panel>
    </Page>
  );
}
