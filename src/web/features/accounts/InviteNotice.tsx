import type { UseQueryResult } from '@tanstack/react-query';
import type { ReactElement } from 'react';
import { fullName } from '../../ui/format';
import { InlineAlert } from '../../ui/InlineAlert';
import type { InviteDetails } from './queries';

export function InviteNotice({ invite }: { invite: UseQueryResult<InviteDetails> }): ReactElement | null {
  if (invite.error)
    return (
      <InlineAlert status="warning" title={invite.error.message}>
        Ask its sender for a new one.
      </InlineAlert>
    );
  if (!invite.data) return null;
  const { owner, workspace, role } = invite.data;
  return (
    <InlineAlert status="info" title={`${fullName(owner)} invites you to “${workspace.name}”`}>
      You will join as {role === 'EDITOR' ? 'an editor' : 'a viewer'}.
    </InlineAlert>
  );
}
