import { Button, Code, Flex, SimpleGrid, Stack, Tabs, Text } from '@chakra-ui/react';
import { KeyRound } from 'lucide-react';
import { useState, type ReactElement } from 'react';
import { useSearchParams } from 'react-router-dom';
import { CopyField } from '../../ui/CopyField';
import { Page, Panel } from '../../ui/Page';
import { KeysDialog, useWorkspace } from '../workspaces';
import { CodeListing } from './CodeListing';
import { EXAMPLES, fillIn } from './examples';
import { Reference } from './Reference';

function Examples({ workspaceId }: { workspaceId: string }): ReactElement {
  const [search, setSearch] = useSearchParams();
  const chosen = EXAMPLES.find(({ file }) => file === search.get('example')) ?? EXAMPLES[0];
  return (
    <Stack gap="3">
      <Flex role="group" aria-label="Example" gap="1" wrap="wrap">
        {EXAMPLES.map(({ title, file }) => (
          <Button
            key={file}
            size="sm"
            variant="ghost"
            colorPalette="gray"
            aria-pressed={file === chosen.file}
            _pressed={{ bg: 'brand.subtle', color: 'brand.fg' }}
            onClick={() => setSearch({ example: file }, { replace: true })}
          >
            {title}
          </Button>
        ))}
      </Flex>
      <Text color="fg.muted">{chosen.summary}</Text>
      <CodeListing key={chosen.file} {...chosen} code={fillIn(chosen.source, location.origin, workspaceId)} />
    </Stack>
  );
}

export function PublicApiPage(): ReactElement {
  const workspace = useWorkspace();
  const { id } = workspace;
  const [search, setSearch] = useSearchParams();
  const [showsKeys, setShowsKeys] = useState(false);
  const keys = (
    <Button size="sm" onClick={() => setShowsKeys(true)}>
      <KeyRound /> API keys
    </Button>
  );
  return (
    <Page
      title="Public API"
      hint="Run and step simulations, and fetch their files, from your own programs."
      actions={keys}
    >
      <Panel as={Stack} p="4" gap="3">
        <Text>
          Create a key under <b>API keys</b>, and send it in the <Code colorPalette="gray">X-Api-Key</Code>{' '}
          header. The examples read it from the environment variable{' '}
          <Code colorPalette="gray">SEPARATRIX_KEY</Code>, and have the rest filled in. A client written for
          NSFsim's platform needs only this address, the key and this workspace.
        </Text>
        <SimpleGrid columns={{ base: 1, md: 2 }} gap="4">
          <CopyField label="Address" value={location.origin} />
          <CopyField label="Workspace" value={id} />
        </SimpleGrid>
      </Panel>
      <Tabs.Root
        lazyMount
        size="sm"
        value={search.get('tab') === 'reference' ? 'reference' : 'examples'}
        onValueChange={({ value }) => setSearch({ tab: value }, { replace: true })}
      >
        <Tabs.List>
          <Tabs.Trigger value="examples">Examples</Tabs.Trigger>
          <Tabs.Trigger value="reference">Reference</Tabs.Trigger>
        </Tabs.List>
        <Tabs.Content value="examples">
          <Examples workspaceId={id} />
        </Tabs.Content>
        <Tabs.Content value="reference">
          <Reference />
        </Tabs.Content>
      </Tabs.Root>
      {showsKeys && <KeysDialog workspace={workspace} onClose={() => setShowsKeys(false)} />}
    </Page>
  );
}
