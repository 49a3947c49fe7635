import { Button, Center } from '@chakra-ui/react';
import { FolderPlus } from 'lucide-react';
import { useEffect, useState, type ReactElement, type ReactNode } from 'react';
import { Navigate, useLocation, useParams } from 'react-router-dom';
import type { Workspace } from '../../../contracts/workspaces';
import { recentPublicWorkspaces, withVisit } from '../../../model/platform/preferences';
import { queryClient } from '../../api/queryClient';
import { queryKeys } from '../../api/queryKeys';
import { LAST_WORKSPACE_KEY, useUser } from '../../api/session';
import { recall, remember } from '../../ui/browserStorage';
import { Empty, Pending } from '../../ui/states';
import { notify } from '../../ui/toaster';
import { loginAddress } from '../accounts';
import { usePreference } from '../preferences';
import { CurrentWorkspace } from './current';
import { DetailsDialog } from './DetailsDialog';
import { isOutOfReach, useWorkspaceQuery, useWorkspaces } from './queries';

/** Goes to the workspace used last, else the first own one, else the first shared one. */
function Fallback({ unknownId }: { unknownId: string | undefined }): ReactElement {
  const { own, guest, public: visited, list, isSettled } = useWorkspaces();
  const [isCreating, setCreating] = useState(false);
  useEffect(() => {
    if (unknownId) notify('info', 'That workspace is not available', 'It may be private or deleted.');
  }, [unknownId]);
  if (!isCreating && (!list.data || !isSettled)) return <Pending query={list} subject="your workspaces" />;

  const isOther = ({ id }: Workspace): boolean => id !== unknownId;
  const joined = [...own, ...guest].filter(isOther);
  const target =
    [...joined, ...visited.filter(isOther)].find(({ id }) => id === recall(LAST_WORKSPACE_KEY)) ?? joined[0];
  if (target && !isCreating) return <Navigate to={`/app/${target.id}`} replace />;

  const create = (
    <Button size="sm" onClick={() => setCreating(true)}>
      Create new workspace
    </Button>
  );
  return (
    <Center flex="1">
      <Empty icon={FolderPlus} title="No workspaces found" actions={create}>
        Create one, or open an invite link from a colleague.
      </Empty>
      {isCreating && <DetailsDialog onClose={() => setCreating(false)} />}
    </Center>
  );
}

function useVisit(workspace: Workspace | undefined): void {
  const { update, isLoaded } = usePreference(recentPublicWorkspaces);
  const id = workspace?.id;
  const isVisitor = workspace?.role === null;
  useEffect(() => {
    if (id) remember(LAST_WORKSPACE_KEY, id);
    if (id && isVisitor && isLoaded) update((recent) => withVisit(recent, id, Date.now()));
  }, [id, isVisitor, isLoaded, update]);
}

interface WorkspaceGateProps {
  /** Draws the frame. Without an open workspace, `placeholder` is what belongs in it instead of a page. */
  children(workspace: Workspace | undefined, placeholder: ReactNode): ReactNode;
}

/** Opens the workspace that the address names, or finds another. */
export function WorkspaceGate({ children }: WorkspaceGateProps): ReactElement {
  const { workspaceId } = useParams();
  const here = useLocation();
  const user = useUser();
  const query = useWorkspaceQuery(workspaceId);
  const isUnknown = isOutOfReach(query.error) && !query.isFetching;
  const workspace = isOutOfReach(query.error) ? undefined : query.data;
  useVisit(workspace);
  // The shell never mounts again, so each new page stands in for that: a changed role shows without a reload.
  useEffect(() => {
    void queryClient.refetchQueries(
      { queryKey: queryKeys.workspaces, type: 'active', stale: true },
      { cancelRefetch: false },
    );
  }, [here.pathname]);

  const needsAnother = workspaceId === undefined || isUnknown;
  if (needsAnother && !user) return <Navigate to={loginAddress(here)} replace />;
  const placeholder = needsAnother ? (
    <Fallback unknownId={workspaceId} />
  ) : (
    <Pending query={query} subject="this workspace" />
  );
  return <CurrentWorkspace value={workspace}>{children(workspace, placeholder)}</CurrentWorkspace>;
}
