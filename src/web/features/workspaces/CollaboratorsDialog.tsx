import { Text } from '@chakra-ui/react';
import { useMutation, useQuery } from '@tanstack/react-query';
import type { ReactElement } from 'react';
import { changeRole, listCollaborators, removeCollaborator } from '../../../contracts/collaborators';
import type { Collaborator, Workspace } from '../../../contracts/workspaces';
import { ROLE_NAMES, type GuestRole } from '../../../model/platform/roles';
import { call } from '../../api/client';
import { queryClient } from '../../api/queryClient';
import { queryKeys } from '../../api/queryKeys';
import { useUser } from '../../api/session';
import { fullName } from '../../ui/format';
import { Modal } from '../../ui/Modal';
import { Pending } from '../../ui/states';
import { Invites } from './Invites';
import { RoleSelect } from './RoleSelect';
import { Row, Rows } from './Row';

function Member({
  workspaceId,
  member: { id, user, role },
  canManage,
}: {
  workspaceId: string;
  member: Collaborator;
  canManage: boolean;
}): ReactElement {
  const isMe = useUser()?.id === user.id;
  const params = { workspaceId, collaboratorId: id };
  const refresh = (): Promise<unknown> =>
    Promise.all(
      [queryKeys.collaborators(workspaceId), queryKeys.workspaces].map((queryKey) =>
        queryClient.invalidateQueries({ queryKey }),
      ),
    );
  const change = useMutation({
    mutationFn: (newRole: GuestRole) => call(changeRole, { params, body: { role: newRole } }),
    onSettled: refresh,
    // One after the other, so that the last choice is the one that stays.
    scope: { id: `role of ${id}` },
  });
  const removal = {
    verb: 'Remove',
    consequence: 'Their access and their API keys end at once.',
    run: () => call(removeCollaborator, { params }).finally(refresh),
  };
  return (
    <Row
      title={`${fullName(user)}${isMe ? ' (you)' : ''}`}
      detail={[user.email, user.organization].filter(Boolean).join(' · ')}
      removal={canManage && !isMe ? removal : undefined}
    >
      {canManage ? (
        <RoleSelect
          label={`Role of ${fullName(user)}`}
          value={change.isPending ? change.variables : role}
          disabled={isMe}
          onChange={change.mutate}
        />
      ) : (
        <Text color="fg.muted">{ROLE_NAMES[role]}</Text>
      )}
    </Row>
  );
}

export function CollaboratorsDialog({
  workspace,
  onClose,
}: {
  workspace: Workspace;
  onClose(): void;
}): ReactElement {
  const workspaceId = workspace.id;
  const isOwner = workspace.role === 'OWNER';
  const members = useQuery({
    queryKey: queryKeys.collaborators(workspaceId),
    queryFn: () => call(listCollaborators, { params: { workspaceId } }),
  });
  return (
    <Modal title="Collaborators" size="lg" onClose={onClose}>
      {members.data ? (
        <Rows label="Collaborators">
          {members.data.map((member) => (
            <Member key={member.id} workspaceId={workspaceId} member={member} canManage={isOwner} />
          ))}
        </Rows>
      ) : (
        <Pending query={members} subject="the collaborators" />
      )}
      {isOwner ? (
        <Invites workspaceId={workspaceId} />
      ) : (
        <Text color="fg.muted">Only the owner can invite people and change their roles.</Text>
      )}
    </Modal>
  );
}
