import { z } from 'zod';
import { GUEST_ROLES, ROLES } from '../model/platform/roles';
import { contract } from './contract';
import { Timestamp, TokenQuery } from './fields';
import { Collaborator, Workspace } from './workspaces';

const GuestRole = z.enum(GUEST_ROLES, 'Role must be EDITOR or VIEWER');

export const Invite = z.object({
  id: z.string(),
  role: GuestRole,
  created_at: Timestamp,
  expires_at: Timestamp,
});
export type Invite = z.infer<typeof Invite>;

export const listCollaborators = contract({
  route: 'GET /workspaces/:workspaceId/collaborators/',
  summary: 'List the members of a workspace, the owner first',
  access: 'member',
  status: 200,
  reply: z.array(Collaborator),
});

export const changeRole = contract({
  route: 'PATCH /workspaces/:workspaceId/collaborators/:collaboratorId/',
  summary: "Change a collaborator's role",
  access: 'owner',
  refusesKeys: true,
  body: z.object({ role: GuestRole }),
  status: 200,
  reply: Collaborator,
});

export const removeCollaborator = contract({
  route: 'DELETE /workspaces/:workspaceId/collaborators/:collaboratorId/',
  summary: 'Remove a collaborator, and with them their API keys',
  access: 'owner',
  refusesKeys: true,
  status: 204,
});

export const leaveWorkspace = contract({
  route: 'DELETE /workspaces/:workspaceId/collaborators/leave/',
  summary: "Leave somebody else's workspace",
  access: 'member',
  refusesKeys: true,
  status: 204,
});

export const listInvites = contract({
  route: 'GET /workspaces/:workspaceId/collaborators/invitees/',
  summary: 'List the invites that can still be accepted',
  access: 'owner',
  status: 200,
  reply: z.array(Invite),
});

export const createInvite = contract({
  route: 'POST /workspaces/:workspaceId/collaborators/invitees/',
  summary: 'Create a single-use invite; its token is shown only in this reply',
  access: 'owner',
  refusesKeys: true,
  body: z.object({ role: GuestRole }),
  status: 201,
  reply: Invite.extend({
    token: z.string(),
    data: z.object({ token: z.string() }).describe('The same token, where some clients look for it'),
  }),
});

export const revokeInvite = contract({
  route: 'DELETE /workspaces/:workspaceId/collaborators/invitees/:inviteId/',
  summary: 'Revoke an invite',
  access: 'owner',
  refusesKeys: true,
  status: 204,
});

export const readInvite = contract({
  route: 'GET /workspaces/collaborators/invite/',
  summary: 'Read what an invite offers, without using it up',
  access: 'anyone',
  query: TokenQuery,
  status: 200,
  reply: Invite.extend({
    workspace: z.object({ id: z.string(), name: z.string() }),
    owner: z.object({ first_name: z.string(), last_name: z.string() }),
    held_role: z.enum(ROLES).nullable().describe('The role that the caller has there already'),
  }),
});

export const acceptInvite = contract({
  route: 'POST /workspaces/collaborators/verify/',
  summary: 'Accept an invite. A member to whom it offers no higher role leaves it unused',
  access: 'user',
  query: TokenQuery,
  status: 200,
  reply: Workspace,
});
