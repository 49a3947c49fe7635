import type { ReactElement } from 'react';
import { useNavigate } from 'react-router-dom';
import { leaveWorkspace } from '../../../contracts/collaborators';
import { deleteWorkspace, type Workspace } from '../../../contracts/workspaces';
import { recentPublicWorkspaces } from '../../../model/platform/preferences';
import { call } from '../../api/client';
import { queryClient } from '../../api/queryClient';
import { queryKeys } from '../../api/queryKeys';
import { LAST_WORKSPACE_KEY } from '../../api/session';
import { remember } from '../../ui/browserStorage';
import { ConfirmDialog } from '../../ui/ConfirmDialog';
import { usePreference } from '../preferences';

interface ExitDialogProps {
  workspace: Workspace;
  onClose(): void;
}

/** Forgets a workspace everywhere, so that `/app` cannot lead back to it, and goes there. */
function useExit(workspaceId: string): () => Promise<void> {
  const navigate = useNavigate();
  const { update } = usePreference(recentPublicWorkspaces);
  return async () => {
    update((recent) => recent.filter(({ id }) => id !== workspaceId));
    remember(LAST_WORKSPACE_KEY, undefined);
    await queryClient.invalidateQueries({ queryKey: queryKeys.workspaceList });
    await navigate('/app');
    await queryClient.invalidateQueries({ queryKey: queryKeys.workspace(workspaceId), refetchType: 'none' });
  };
}

export function DeleteDialog({ workspace, onClose }: ExitDialogProps): ReactElement {
  const exit = useExit(workspace.id);
  return (
    <ConfirmDialog
      title="Delete workspace"
      subject={workspace.name}
      confirmLabel="Delete Forever"
      onConfirm={() => call(deleteWorkspace, { params: { workspaceId: workspace.id } }).then(exit)}
      onClose={onClose}
    >
      All files, simulations and graphs in this workspace will be deleted, for every collaborator. This cannot
      be undone.
    </ConfirmDialog>
  );
}

export function LeaveDialog({ workspace, onClose }: ExitDialogProps): ReactElement {
  const exit = useExit(workspace.id);
  async function leave(): Promise<void> {
    if (workspace.role) await call(leaveWorkspace, { params: { workspaceId: workspace.id } });
    await exit();
  }
  return (
    <ConfirmDialog
      title="Leave this workspace?"
      subject={workspace.name}
      confirmLabel="Leave workspace"
      onConfirm={leave}
      onClose={onClose}
    >
      {workspace.role
        ? 'Your API keys for it will stop working, and you will need a new invite to join again. The files that you uploaded stay.'
        : 'It will leave your list of public workspaces. Its link will still open it.'}
    </ConfirmDialog>
  );
}
