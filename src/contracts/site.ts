import { z } from 'zod';
import { ROLES } from '../model/platform/roles';
import { contract } from './contract';

export const Site = z.object({
  version: z.string(),
  mail: z.boolean().describe('Whether addresses are confirmed and passwords reset by mail'),
  invite_required: z.boolean().describe('Whether registration needs an invite'),
  max_upload_bytes: z.number(),
  reports_errors: z.boolean().describe('Whether pages tell the server of their errors'),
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

export const ERROR_TEXT_LENGTH = 4000;

export const reportError = contract({
  route: 'POST /site/errors/',
  summary: "Report an error of a page. It is dropped unless the installation's error reporting is on",
  access: 'user',
  body: z.object({
    message: z.string().max(ERROR_TEXT_LENGTH),
    stack: z.string().max(ERROR_TEXT_LENGTH),
    page: z.string().max(ERROR_TEXT_LENGTH),
  }),
  status: 204,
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
