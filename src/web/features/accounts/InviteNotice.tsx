import type { UseQueryResult } from '@tanstack/react-query';
import type { ReactElement } from 'react';
import { isPromotion, ROLE_PHRASES } from '../../../model/platform/roles';
import { fullName } from '../../ui/format';
import { InlineAlert } from '../../ui/InlineAlert';
import type { InviteDetails } from './queries';

function outcomeOf({ role, held_role }: InviteDetails): string {
  if (!held_role) return `You will join as ${ROLE_PHRASES[role]}.`;
  return isPromotion(held_role, role)
    ? `You are ${ROLE_PHRASES[held_role]} there now, and will become ${ROLE_PHRASES[role]}.`
    : `You are ${ROLE_PHRASES[held_role]} there already, and stay so. The link remains good for somebody else.`;
}

export function InviteNotice({ invite }: { invite: UseQueryResult<InviteDetails> }): ReactElement | null {
  if (invite.error)
    return (
      <InlineAlert status="warning" title={invite.error.message}>
        Ask its sender for a new one.
      </InlineAlert>
    );
  if (!invite.data) return null;
  const { owner, workspace } = invite.data;
  return (
    <InlineAlert status="info" title={`${fullName(owner)} invites you to “${workspace.name}”`}>
      {outcomeOf(invite.data)}
    </InlineAlert>
  );
}
