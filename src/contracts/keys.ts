import { z } from 'zod';
import { contract } from './contract';
import { requiredLine, Timestamp } from './fields';

export const ApiKey = z.object({ id: z.string(), alias: z.string(), created_at: Timestamp });
export type ApiKey = z.infer<typeof ApiKey>;

export const listKeys = contract({
  route: 'GET /workspaces/:workspaceId/api_keys/',
  summary: 'List your API keys for a workspace',
  access: 'member',
  status: 200,
  reply: z.array(ApiKey),
});

export const createKey = contract({
  route: 'POST /workspaces/:workspaceId/api_keys/',
  summary: 'Create an API key; its secret is shown only in this reply',
  access: 'member',
  refusesKeys: true,
  body: z.object({ alias: requiredLine('Alias') }),
  status: 201,
  reply: ApiKey.extend({ key: z.string(), workspace: z.string() }),
});

export const revokeKey = contract({
  route: 'DELETE /workspaces/:workspaceId/api_keys/:keyId/',
  summary: 'Revoke one of your API keys',
  access: 'member',
  refusesKeys: true,
  status: 204,
});
