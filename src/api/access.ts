import type { FastifyRequest } from 'fastify';
import { SHOWN_USER_HEADER, type User } from '../contracts/auth';
import type { Access, Contract } from '../contracts/contract';
import { notFound, refusal, type ApiError } from '../contracts/errors';
import { ROLES, type Role } from '../model/platform/roles';
import { makerOfKey } from '../store/apiKeys';
import { standingIn } from '../store/members';
import type { Database } from '../store/tables';
import { userOfToken } from '../store/userTokens';

export const SESSION_COOKIE = 'separatrix_session';

export interface Caller {
  user: User | undefined;
  /** The one workspace in which the caller's API key works, if they sent one. */
  keyWorkspaceId?: string;
}

const ALLOWED_ROLES: Partial<Record<Access, { roles: readonly Role[]; who: string }>> = {
  member: { roles: ROLES, who: 'a member' },
  editor: { roles: ['OWNER', 'EDITOR'], who: 'the owner or an editor' },
  owner: { roles: ['OWNER'], who: 'the owner' },
};

function notLoggedIn(): ApiError {
  return refusal(403, 'not_authenticated', 'Log in, or send an API key in the X-Api-Key header.');
}

export function notForKeys(): ApiError {
  const detail = 'An API key cannot change who has access, or delete a workspace. Log in to do that.';
  return refusal(403, 'permission_denied', detail);
}

async function identify(db: Database, request: FastifyRequest): Promise<Caller> {
  const key = request.headers['x-api-key'];
  if (key !== undefined) {
    const maker = await makerOfKey(db, String(key));
    if (!maker) throw refusal(401, 'invalid_api_key', 'This API key is not valid. It may have been revoked.');
    const { workspace_id, ...user } = maker;
    return { user, keyWorkspaceId: workspace_id };
  }
  const session = request.cookies[SESSION_COOKIE];
  const user = session ? await userOfToken(db, session, 'session') : undefined;
  const shown = request.headers[SHOWN_USER_HEADER];
  if (user && shown !== undefined && shown !== user.id) {
    throw refusal(409, 'other_user', `This browser is now logged in as ${user.email}, so nothing was done.`);
  }
  return { user };
}

export async function checkWorkspace(
  db: Database,
  caller: Caller,
  access: Access,
  workspaceId: string,
): Promise<void> {
  if (caller.keyWorkspaceId !== undefined && caller.keyWorkspaceId !== workspaceId) {
    throw refusal(404, 'not_found', 'Workspace not found. This API key belongs to another one.');
  }
  const standing = await standingIn(db, workspaceId, caller.user?.id);
  const role = standing?.role;
  const isVisible = Boolean(role) || standing?.access === 'READONLY';
  if (access === 'reader' && isVisible) return;
  if (!caller.user) throw notLoggedIn();
  // An outsider cannot tell a private workspace from none.
  if (!isVisible) throw notFound('Workspace');
  const { roles, who } = ALLOWED_ROLES[access]!;
  if (!role || !roles.includes(role)) {
    throw refusal(403, 'permission_denied', `Only ${who} of this workspace can do that.`);
  }
}

/** Finds out who calls, and throws unless they have this access. Nothing is cached: a change holds at once. */
export async function authorize(db: Database, request: FastifyRequest, access: Access): Promise<Caller> {
  const caller = await identify(db, request);
  if (access === 'user' || access === 'userOrKey') {
    if (!caller.user) throw notLoggedIn();
    if (access === 'user' && caller.keyWorkspaceId !== undefined) {
      throw refusal(403, 'permission_denied', 'An API key works in its workspace only. Log in to do that.');
    }
  } else if (access !== 'anyone') {
    await checkWorkspace(db, caller, access, (request.params as { workspaceId: string }).workspaceId);
  }
  return caller;
}

/** The same, with all that a route asks of its caller. */
export async function admit(db: Database, request: FastifyRequest, contract: Contract): Promise<Caller> {
  const caller = await authorize(db, request, contract.access);
  if (contract.refusesKeys && caller.keyWorkspaceId !== undefined) throw notForKeys();
  return caller;
}
