import type { Machine } from '../model/machine';
import type { Database } from './tables';

/** One immutable version of a machine that was drawn in a workspace. */
export interface WorkspaceTwinSummary {
  /** Unique among all twins, built-in ones included, and safe in a URL. It is the twin's id too. */
  key: string;
  name: string;
  fidelity: Machine['fidelity'];
  description: string;
  presets: { key: string; name: string; description: string }[];
}

export interface WorkspaceTwin extends WorkspaceTwinSummary {
  machine: Machine;
  presets: { key: string; name: string; description: string; input: Record<string, unknown> }[];
}

export async function listWorkspaceTwins(
  _db: Database,
  _workspaceId: string,
): Promise<WorkspaceTwinSummary[]> {
  return [];
}

export async function findWorkspaceTwin(
  _db: Database,
  _workspaceId: string,
  _key: string,
): Promise<WorkspaceTwin | undefined> {
  return undefined;
}
