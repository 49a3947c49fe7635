import { z } from 'zod';
import { LIMITS } from '../model/platform/limits';
import { ROLES } from '../model/platform/roles';
import { User } from './auth';
import { contract } from './contract';
import { jsonText, paragraph, requiredLine, Timestamp } from './fields';

export const NAME_TAKEN = 'Workspace name must be unique to your account';
export const DEFAULT_ICON = 'atom';

export const WorkspaceAccess = z.enum(['PRIVATE', 'READONLY'], 'Access must be PRIVATE or READONLY');
export type WorkspaceAccess = z.infer<typeof WorkspaceAccess>;

export const Collaborator = z.object({ id: z.string(), user: User, role: z.enum(ROLES) });
export type Collaborator = z.infer<typeof Collaborator>;

export const Workspace = z.object({
  id: z.string(),
  name: z.string(),
  description: z.string().nullable(),
  created_at: Timestamp,
  preferences: z.string().describe('A JSON text whose `icon` names the icon'),
  icon: z.string(),
  access: WorkspaceAccess,
  role: z.enum(ROLES).nullable().describe("The caller's role; null for a visitor of a public workspace"),
  owner: z.object({
    first_name: z.string(),
    last_name: z.string(),
    email: z.string().nullable().describe('Null for a visitor'),
  }),
  collaborators: z.array(Collaborator).describe('The owner included; empty for a visitor'),
});
export type Workspace = z.infer<typeof Workspace>;

const WorkspaceDetails = z.object({
  name: requiredLine('Name'),
  description: paragraph('Description').optional(),
  preferences: jsonText('Preferences', LIMITS.workspacePreferencesLength).nullish(),
  access: WorkspaceAccess.optional(),
});
export type WorkspaceDetails = z.output<typeof WorkspaceDetails>;

export const listWorkspaces = contract({
  route: 'GET /workspaces/',
  summary: 'List your workspaces and the public ones that you opened lately, newest first',
  access: 'userOrKey',
  status: 200,
  reply: z.object({
    all: z.array(Workspace),
    own: z.array(Workspace),
    guest: z.array(Workspace),
    public: z.array(Workspace),
  }),
});

export const createWorkspace = contract({
  route: 'POST /workspaces/',
  summary: 'Create a workspace',
  access: 'user',
  body: WorkspaceDetails,
  status: 201,
  reply: Workspace,
});

export const readWorkspace = contract({
  route: 'GET /workspaces/:workspaceId/',
  summary: 'Read a workspace',
  access: 'reader',
  status: 200,
  reply: Workspace,
});

export const updateWorkspace = contract({
  route: 'PATCH /workspaces/:workspaceId/',
  summary: "Change a workspace's details, or its public access, which an API key cannot",
  access: 'owner',
  body: WorkspaceDetails.partial(),
  status: 200,
  reply: Workspace,
});

export const deleteWorkspace = contract({
  route: 'DELETE /workspaces/:workspaceId/',
  summary: 'Delete a workspace and everything in it',
  access: 'owner',
  refusesKeys: true,
  status: 204,
});
