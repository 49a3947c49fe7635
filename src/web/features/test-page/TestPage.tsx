import { Button, DataList, Flex, Heading, SimpleGrid, Stack } from '@chakra-ui/react';
import { useMutation, useQuery } from '@tanstack/react-query';
import { useState, type ReactElement, type ReactNode } from 'react';
import { readFile } from '../../../contracts/files';
import { call } from '../../api/client';
import { useSite, useUser } from '../../api/session';
import { ConfirmDialog } from '../../ui/ConfirmDialog';
import { CopyField } from '../../ui/CopyField';
import { Page, Panel } from '../../ui/Page';
import { notify } from '../../ui/toaster';
import { Formula } from '../math';
import { useWorkspace } from '../workspaces';

function hasWebGl(): boolean {
  const context = document.createElement('canvas').getContext('webgl');
  context?.getExtension('WEBGL_lose_context')?.loseContext();
  return context !== null;
}

async function probeBrowser(): Promise<Record<string, string>> {
  const { gpu } = navigator as { gpu?: { requestAdapter(): Promise<unknown> } };
  const features = {
    WebAssembly: 'WebAssembly' in globalThis,
    WebGL: hasWebGl(),
    WebGPU: Boolean(await gpu?.requestAdapter()),
    'Offscreen canvas': 'OffscreenCanvas' in globalThis,
    'Secure context': isSecureContext,
  };
  return Object.fromEntries(Object.entries(features).map(([name, works]) => [name, works ? 'Yes' : 'No']));
}

function Section({
  title,
  facts,
  children,
}: {
  title: string;
  facts?: Record<string, string | undefined>;
  children?: ReactNode;
}): ReactElement {
  return (
    <Panel p="4">
      <Stack gap="4">
        <Heading as="h2" size="sm">
          {title}
        </Heading>
        {facts && (
          <DataList.Root orientation="horizontal" gap="2">
            {Object.entries(facts).map(([name, value]) => (
              <DataList.Item key={name}>
                <DataList.ItemLabel>{name}</DataList.ItemLabel>
                <DataList.ItemValue overflowWrap="anywhere">{value ?? '…'}</DataList.ItemValue>
              </DataList.Item>
            ))}
          </DataList.Root>
        )}
        {children}
      </Stack>
    </Panel>
  );
}

/** For developers and administrators: what this browser and session have, and the shared components at work. */
export function TestPage(): ReactElement {
  const workspace = useWorkspace();
  const site = useSite();
  const user = useUser();
  const browser = useQuery({ queryKey: ['browser features'], queryFn: probeBrowser });
  const failure = useMutation({
    mutationFn: () => call(readFile, { params: { workspaceId: workspace.id, fileId: 'none' } }),
  });
  const [isConfirming, setConfirming] = useState(false);
  const session = {
    Release: site?.version,
    Mail: site && (site.mail ? 'Configured' : 'Not configured'),
    User: user?.email ?? 'Anonymous',
    Role: workspace.role ?? 'Visitor',
    Access: workspace.access,
  };
  return (
    <Page title="Internal test page">
      <SimpleGrid columns={{ base: 1, md: 2 }} gap="4">
        <Section title="Session" facts={session} />
        <Section title="Browser" facts={browser.data} />
        <Section title="Components">
          <Flex gap="2" wrap="wrap">
            <Button
              size="sm"
              variant="outline"
              onClick={() => notify('success', 'It works', 'This is a notification.')}
            >
              Notify
            </Button>
            <Button size="sm" variant="outline" onClick={() => failure.mutate()}>
              Make a call fail
            </Button>
            <Button size="sm" variant="outline" onClick={() => setConfirming(true)}>
              Ask to confirm
            </Button>
          </Flex>
          <CopyField label="Workspace id" value={workspace.id} />
        </Section>
        <Section title="Math">
          <Formula tex="\beta_p = \dfrac{2\mu_0 \langle p \rangle}{B_p^2}" />
        </Section>
      </SimpleGrid>
      {isConfirming && (
        <ConfirmDialog
          title="Confirm"
          subject="A test"
          confirmLabel="Confirm"
          onConfirm={async () => notify('success', 'Confirmed')}
          onClose={() => setConfirming(false)}
        >
          Nothing is changed either way.
        </ConfirmDialog>
      )}
    </Page>
  );
}
