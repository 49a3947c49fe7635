import * as routes from '../../contracts/collaborators';
import { invalid, notFound, refusal } from '../../contracts/errors';
import type { Collaborator } from '../../contracts/workspaces';
import { findInvite, issueInvite, openInvites, redeemInvite, removeInvite } from '../../store/invites';
import { membersOf, removeGuest, setGuestRole, standingIn } from '../../store/members';
import type { Context } from '../context';
import type { Serve } from '../serve';
import { workspaceFor } from './workspaces';

export const INVITE_GONE = 'This invite link is not valid. It may have been used, revoked or have expired.';
const OWNER_STAYS = 'The owner cannot leave a workspace, only delete it.';

export function serveCollaborators(serve: Serve, { store }: Context): void {
  const { db } = store;

  async function collaborators(workspaceId: string): Promise<Collaborator[]> {
    return (await membersOf(db, [workspaceId])).get(workspaceId) ?? [];
  }

  serve(routes.listCollaborators, ({ params }) => collaborators(params.workspaceId));

  serve(routes.changeRole, async ({ user, params: { workspaceId, collaboratorId }, body }) => {
    if (collaboratorId === user.id) throw invalid('role', 'You cannot change your own role.');
    await setGuestRole(db, workspaceId, collaboratorId, body.role);
    const changed = (await collaborators(workspaceId)).find(({ id }) => id === collaboratorId);
    if (!changed) throw notFound('Collaborator');
    return changed;
  });

  serve(routes.removeCollaborator, async ({ user, params: { workspaceId, collaboratorId } }) => {
    if (collaboratorId === user.id) throw invalid(null, OWNER_STAYS);
    if (!(await removeGuest(db, workspaceId, collaboratorId))) throw notFound('Collaborator');
  });

  serve(routes.leaveWorkspace, async ({ user, params }) => {
    if (!(await removeGuest(db, params.workspaceId, user.id))) throw invalid(null, OWNER_STAYS);
  });

  serve(routes.listInvites, ({ params }) => openInvites(db, params.workspaceId));

  serve(routes.createInvite, async ({ params, body }) => {
    const invite = await issueInvite(db, params.workspaceId, body.role);
    return { ...invite, data: { token: invite.token } };
  });

  serve(routes.revokeInvite, async ({ params }) => {
    if (!(await removeInvite(db, params.workspaceId, params.inviteId))) throw notFound('Invite');
  });

  serve(routes.readInvite, async ({ user, query }) => {
    const invite = await findInvite(db, query.token);
    if (!invite) throw refusal(404, 'invalid_invite', INVITE_GONE);
    const { workspace_id, workspace_name, first_name, last_name } = invite;
    return {
      ...invite,
      workspace: { id: workspace_id, name: workspace_name },
      owner: { first_name, last_name },
      held_role: (await standingIn(db, workspace_id, user?.id))?.role ?? null,
    };
  });

  serve(routes.acceptInvite, async ({ user, query }) => {
    const workspaceId = await store.transaction((db) => redeemInvite(db, query.token, user.id));
    if (!workspaceId) throw refusal(404, 'invalid_invite', INVITE_GONE);
    return workspaceFor(db, user.id, workspaceId);
  });
}
