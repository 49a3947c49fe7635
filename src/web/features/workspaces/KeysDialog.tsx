import { Button, Code, Flex, Stack, Text } from '@chakra-ui/react';
import { useQuery } from '@tanstack/react-query';
import type { ReactElement } from 'react';
import { createKey, listKeys, revokeKey } from '../../../contracts/keys';
import type { Workspace } from '../../../contracts/workspaces';
import { call } from '../../api/client';
import { queryClient } from '../../api/queryClient';
import { queryKeys } from '../../api/queryKeys';
import { CopyField } from '../../ui/CopyField';
import { formatDateTime } from '../../ui/format';
import { InlineAlert } from '../../ui/InlineAlert';
import { Modal } from '../../ui/Modal';
import { Pending } from '../../ui/states';
import { TextField } from '../../ui/TextField';
import { useForm } from '../../ui/useForm';
import { Row, Rows } from './Row';

function Keys({ workspaceId }: { workspaceId: string }): ReactElement {
  const queryKey = queryKeys.apiKeys(workspaceId);
  const refresh = (): Promise<void> => queryClient.invalidateQueries({ queryKey });
  const keys = useQuery({ queryKey, queryFn: () => call(listKeys, { params: { workspaceId } }) });
  const form = useForm({
    schema: createKey.body,
    initial: { alias: '' },
    clearsWhenSent: true,
    send: (body) => call(createKey, { params: { workspaceId }, body }).finally(refresh),
  });
  const created = form.result;
  const isRevoked = keys.isSuccess && !keys.data.some(({ id }) => id === created?.id);

  return (
    <>
      <Text color="fg.muted">
        A key lets a script act as you, in this workspace only. It cannot change who has access, or delete the
        workspace. Send it in the <Code colorPalette="gray">X-Api-Key</Code> header.
      </Text>
      <Flex asChild gap="2" align="start">
        <form noValidate onSubmit={form.submit}>
          <TextField
            label="Alias"
            placeholder="What the key is for"
            autoComplete="off"
            {...form.field('alias')}
          />
          <Button type="submit" mt="1.625rem" loading={form.isSending}>
            Create key
          </Button>
        </form>
      </Flex>
      {created && !isRevoked && (
        <Stack data-shown-once p="3" gap="3" rounded="md" bg="brand.subtle">
          <Text role="status" fontWeight="medium">
            Copy the key now: it is not shown again.
          </Text>
          <CopyField label="API key" value={created.key} />
          <CopyField label="Workspace id" value={created.workspace} />
        </Stack>
      )}
      {!keys.data ? (
        <Pending query={keys} subject="your keys" />
      ) : keys.data.length === 0 ? (
        <Text py="4" textAlign="center" color="fg.muted" borderWidth="1px" borderStyle="dashed" rounded="md">
          You have no keys for this workspace yet.
        </Text>
      ) : (
        <Rows label="Your keys">
          {keys.data.map(({ id, alias, created_at }) => (
            <Row
              key={id}
              title={alias}
              detail={`Created ${formatDateTime(created_at)}`}
              removal={{
                verb: 'Revoke',
                consequence: 'Scripts that use it stop working at once.',
                run: () => call(revokeKey, { params: { workspaceId, keyId: id } }).finally(refresh),
              }}
            />
          ))}
        </Rows>
      )}
    </>
  );
}

export function KeysDialog({ workspace, onClose }: { workspace: Workspace; onClose(): void }): ReactElement {
  return (
    <Modal title="API keys" size="lg" onClose={onClose}>
      {workspace.role ? (
        <Keys workspaceId={workspace.id} />
      ) : (
        <>
          <InlineAlert status="info" title="Keys are for collaborators">
            This workspace is public, so a script can read it without one.
          </InlineAlert>
          <CopyField label="Workspace id" value={workspace.id} />
        </>
      )}
    </Modal>
  );
}
