import { z } from 'zod';
import { ROLES } from '../roles';
import { contract } from './contract';

export const Site = z.object({
  version: z.string(),
  mail: z.boolean().describe('Whether addresses are confirmed and passwords reset by mail'),
  invite_required: z.boolean().describe('Whether registration needs an invite'),
  max_upload_bytes: z.number(),
  contact_email: z.string().nullable(),
  feedback_url: z.string().nullable(),
  examples_url: z.string().nullable(),
  notebook_url: z.string().nullable(),
});
export type Site = z.infer<typeof Site>;

export const readSite = contract({
  route: 'GET /site/',
  summary: 'Read how this installation is set up',
  access: 'anyone',
  status: 200,
  reply: Site,
});

export const listRoles = contract({
  route: 'GET /dicts/workspace_roles/',
  summary: 'List the roles in a workspace',
  access: 'anyone',
  status: 200,
  reply: z.array(z.object({ id: z.enum(ROLES), name: z.string() })),
});

export const readOpenApi = contract({
  route: 'GET /openapi.json',
  summary: 'Read this document',
  access: 'anyone',
  status: 200,
  reply: z.record(z.string(), z.unknown()),
});
