import { z } from 'zod';
import { LIMITS } from '../model/platform/limits';
import { contract } from './contract';
import { requiredLine, Timestamp } from './fields';

export const CONTROLLER_FORMAT_VERSION = 1;

const Settings = z
  .record(z.string(), z.unknown())
  .describe(
    'What an input holds of its control system under its key `separatrix`: `controllers`, `supplies` and the like',
  );

export const ControllerSummary = z.object({
  id: z.string(),
  name: z.string(),
  digital_twin: z.string(),
  created_at: Timestamp,
});
export type ControllerSummary = z.infer<typeof ControllerSummary>;

export const StoredController = ControllerSummary.extend({ format_version: z.int(), settings: Settings });
export type StoredController = z.infer<typeof StoredController>;

export const ControllerName = requiredLine('Name');

export const listControllers = contract({
  route: 'GET /workspaces/:workspaceId/controllers/',
  summary: "List a workspace's saved controllers, newest first",
  access: 'reader',
  status: 200,
  reply: z.array(ControllerSummary),
});

export const createController = contract({
  route: 'POST /workspaces/:workspaceId/controllers/',
  summary: `Save a controller for a twin, under a name that it does not have yet; a workspace keeps ${LIMITS.controllers}`,
  access: 'editor',
  body: z.object({ name: ControllerName, digital_twin: requiredLine('Digital twin'), settings: Settings }),
  status: 201,
  reply: ControllerSummary,
});

export const readController = contract({
  route: 'GET /workspaces/:workspaceId/controllers/:controllerId/',
  summary: 'Read a saved controller',
  access: 'reader',
  status: 200,
  reply: StoredController,
});

export const deleteController = contract({
  route: 'DELETE /workspaces/:workspaceId/controllers/:controllerId/',
  summary: 'Delete a saved controller; runs that used it keep their copy',
  access: 'editor',
  status: 204,
});
