import { z } from 'zod';
import { MACHINE_LIMITS } from '../formats/machine/limits';
import { Fidelity, Machine, Preset } from '../model/machine';
import { contract } from './contract';
import { requiredLine, Timestamp } from './fields';

const Bookkeeping = z.object({
  id: z.string().describe("The same as the key, which is the twin's key in simulations"),
  version: z.int().describe('Counts the machines that were stored under one name'),
  created_at: Timestamp,
  retired_at: Timestamp.nullable(),
});

export const MachineSummary = Bookkeeping.extend({
  key: z.string(),
  name: z.string(),
  fidelity: Fidelity,
  description: z.string(),
  presets: z.array(Preset.omit({ input: true })),
});
export type MachineSummary = z.infer<typeof MachineSummary>;

/** Also a file for `separatrix run --machine`. */
export const StoredMachine = z.object({
  format_version: z.int(),
  ...Bookkeeping.shape,
  ...Machine.shape,
  presets: z.array(Preset),
});
export type StoredMachine = z.infer<typeof StoredMachine>;

export const MachineName = requiredLine('Name');

export const listMachines = contract({
  route: 'GET /workspaces/:workspaceId/machines/',
  summary: "List a workspace's own machines, newest first, without the retired ones",
  access: 'reader',
  status: 200,
  reply: z.array(MachineSummary),
});

export const createMachine = contract({
  route: 'POST /workspaces/:workspaceId/machines/',
  summary: 'Store a machine and its presets as a twin that never changes; a used name gets the next version',
  access: 'editor',
  body: z.looseObject({ name: MachineName }).describe('A machine file with at least one preset'),
  bodyBytes: MACHINE_LIMITS.bytes,
  status: 201,
  reply: MachineSummary.extend({ warnings: z.array(z.string()) }),
});

export const readStoredMachine = contract({
  route: 'GET /workspaces/:workspaceId/machines/:machineKey/',
  summary: 'Read a machine and its presets, as a file that "separatrix run --machine" takes',
  access: 'reader',
  status: 200,
  reply: StoredMachine,
});

export const retireMachine = contract({
  route: 'DELETE /workspaces/:workspaceId/machines/:machineKey/',
  summary: 'Retire a machine: it leaves the lists, and its runs stay as they are',
  access: 'editor',
  status: 204,
});
