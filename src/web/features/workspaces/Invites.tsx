import { Box, Button, Flex, Heading, Text } from '@chakra-ui/react';
import { useMutation, useQuery } from '@tanstack/react-query';
import { Link2 } from 'lucide-react';
import { useState, type ReactElement } from 'react';
import { createInvite, listInvites, revokeInvite } from '../../../contracts/collaborators';
import { ROLE_NAMES, ROLE_PHRASES, type GuestRole } from '../../../model/platform/roles';
import { call } from '../../api/client';
import { queryClient } from '../../api/queryClient';
import { queryKeys } from '../../api/queryKeys';
import { CopyField } from '../../ui/CopyField';
import { formatDate, formatDateTime } from '../../ui/format';
import { InlineAlert } from '../../ui/InlineAlert';
import { Pending } from '../../ui/states';
import { RoleSelect } from './RoleSelect';
import { Row, Rows } from './Row';

const ROLE_HELP: Record<GuestRole, string> = {
  VIEWER: 'A viewer can read and download everything.',
  EDITOR: 'An editor can also run simulations, and change files.',
};

export function Invites({ workspaceId }: { workspaceId: string }): ReactElement {
  const [role, setRole] = useState<GuestRole>('VIEWER');
  const queryKey = queryKeys.invites(workspaceId);
  const refresh = (): Promise<void> => queryClient.invalidateQueries({ queryKey });
  const invites = useQuery({ queryKey, queryFn: () => call(listInvites, { params: { workspaceId } }) });
  const create = useMutation({
    mutationFn: () => call(createInvite, { params: { workspaceId }, body: { role } }),
    onSuccess: () => void refresh(),
    onError: (error) => console.error('Failed to create invite link.', error),
    meta: { showsOwnError: true },
  });

  async function revoke(inviteId: string): Promise<void> {
    await call(revokeInvite, { params: { workspaceId, inviteId } }).finally(refresh);
    if (create.data?.id === inviteId) create.reset();
  }

  return (
    <>
      <Box mt="2">
        <Heading as="h3" size="sm">
          Invite somebody
        </Heading>
        <Text color="fg.muted">
          A link admits one person. It expires after its first use, or after 1 month.
        </Text>
      </Box>
      <Flex gap="2" align="center" wrap="wrap">
        <RoleSelect label="Role for the invite" value={role} onChange={setRole} />
        <Button
          size="sm"
          aria-busy={create.isPending}
          onClick={({ detail }) => detail > 1 || create.isPending || create.mutate()}
        >
          <Link2 /> Create invite link
        </Button>
        <Text fontSize="xs" color="fg.muted">
          {ROLE_HELP[role]}
        </Text>
      </Flex>
      {create.error && (
        <InlineAlert status="error" title="Failed to create invite link, please try again.">
          {create.error.message}
        </InlineAlert>
      )}
      {create.data && (
        <Box data-shown-once p="3" rounded="md" bg="brand.subtle">
          <CopyField label="Invite link" value={`${location.origin}/?invite=${create.data.token}`} />
          <Text mt="1.5" fontSize="xs" color="fg.muted">
            It admits one person as <b>{ROLE_PHRASES[create.data.role]}</b>. Copy it now: it is not shown
            again.
          </Text>
        </Box>
      )}
      {!invites.data && <Pending query={invites} subject="the open invites" />}
      {invites.data && invites.data.length > 0 && (
        <Rows label="Open invites">
          {invites.data.map(({ id, role, created_at, expires_at }) => (
            <Row
              key={id}
              title={`${ROLE_NAMES[role]} invite`}
              detail={`Created ${formatDateTime(created_at)} · expires ${formatDate(expires_at)}`}
              removal={{ verb: 'Revoke', consequence: 'Its link stops working.', run: () => revoke(id) }}
            />
          ))}
        </Rows>
      )}
    </>
  );
}
