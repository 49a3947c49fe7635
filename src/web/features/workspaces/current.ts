import { createContext, use } from 'react';
import type { Workspace } from '../../../contracts/workspaces';

export const CurrentWorkspace = createContext<Workspace | undefined>(undefined);

/** The open workspace, for pages inside one. */
export function useWorkspace(): Workspace {
  const workspace = use(CurrentWorkspace);
  if (!workspace) throw new Error('This page needs an open workspace.');
  return workspace;
}
