import { Button, Center, Flex, Stack, Text } from '@chakra-ui/react';
import { useMutation } from '@tanstack/react-query';
import { Globe, Lock } from 'lucide-react';
import type { ReactElement } from 'react';
import { updateWorkspace, type Workspace } from '../../../contracts/workspaces';
import { call } from '../../api/client';
import { CopyField } from '../../ui/CopyField';
import { Modal } from '../../ui/Modal';
import { Pending } from '../../ui/states';
import { acceptWorkspace, useFreshWorkspace } from './queries';

function Access({ workspace }: { workspace: Workspace }): ReactElement {
  const isPublic = workspace.access === 'READONLY';
  const toggle = useMutation({
    mutationFn: () =>
      call(updateWorkspace, {
        params: { workspaceId: workspace.id },
        body: { access: isPublic ? 'PRIVATE' : 'READONLY' },
      }),
    onSuccess: (changed) => void acceptWorkspace(changed),
  });
  return (
    <>
      <Flex gap="4" role="status">
        <Center
          boxSize="10"
          flexShrink="0"
          rounded="full"
          colorPalette={isPublic ? 'green' : 'gray'}
          bg="colorPalette.subtle"
          color="colorPalette.fg"
        >
          {isPublic ? <Globe size={18} /> : <Lock size={18} />}
        </Center>
        <Stack gap="0.5">
          <Text fontWeight="semibold">This workspace is {isPublic ? 'public' : 'private'}</Text>
          <Text color="fg.muted">
            {isPublic ? 'Anyone' : 'Only its collaborators can open it. Once it is public, anyone'} with the
            link can read everything in it, without an account: its files, its simulations with their inputs,
            and its machines with their geometry. Visitors cannot change anything.
          </Text>
        </Stack>
      </Flex>
      {isPublic && <CopyField label="Public link" value={`${location.origin}/app/${workspace.id}`} />}
      <Button
        size="sm"
        alignSelf="end"
        variant={isPublic ? 'outline' : 'solid'}
        aria-busy={toggle.isPending}
        // The second click of a double click would undo the first.
        onClick={({ detail }) => detail > 1 || toggle.isPending || toggle.mutate()}
      >
        Make this workspace {isPublic ? 'private' : 'public'}
      </Button>
    </>
  );
}

export function AccessDialog({
  workspace,
  onClose,
}: {
  workspace: Workspace;
  onClose(): void;
}): ReactElement {
  const query = useFreshWorkspace(workspace.id);
  // Not even for a moment may it call a workspace private that was published in another tab.
  const fresh = query.isFetchedAfterMount && !query.error && query.data;
  return (
    <Modal title="Change access level" onClose={onClose}>
      {fresh ? <Access workspace={fresh} /> : <Pending query={query} subject="the access level" />}
    </Modal>
  );
}
