import { useQuery } from '@tanstack/react-query';
import { Provider, useAtomValue, useStore } from 'jotai';
import { useEffect, useEffectEvent, useId, useMemo, type ReactElement } from 'react';
import { Navigate, useLocation, useNavigate, useNavigation, useSearchParams } from 'react-router-dom';
import type { Suite } from '../../../model/api/simulations';
import { canWrite } from '../../../model/roles';
import { useUser } from '../../api/session';
import { Failure, Loading } from '../../ui/states';
import { inputWorker } from '../input-editor';
import { clearRunAtom } from '../preview';
import { suitesQuery } from '../simulation-requests';
import { useWorkspace } from '../workspaces';
import { machineAtom, parentIdAtom } from './atoms';
import { begin, type Session } from './session';
import { Wizard } from './Wizard';

const SUITES_FAILURE =
  "Something went wrong, and we couldn't load the simulation suites. Please try refreshing the page, or contact support if the issue persists.";

function useParentInHistory(): string | null {
  const id: unknown = useLocation().state?.parentSimulationId;
  return typeof id === 'string' ? id : null;
}

const Opening = (): ReactElement => (
  <Loading label={useParentInHistory() ? 'Cloning simulation...' : undefined} />
);

export function NewSimulationPage(): ReactElement {
  const { id, role } = useWorkspace();
  const userId = useUser()?.id;
  // Never from an earlier visit, which may lack a replica that was drawn since.
  const suites = useQuery({
    ...suitesQuery(id),
    enabled: canWrite(role),
    refetchOnReconnect: false,
    retry: 1,
  });
  useEffect(() => void inputWorker(), []);

  if (!canWrite(role) || !userId) return <Navigate to={`/app/${id}/simulations`} replace />;
  if (suites.error && !suites.isFetching)
    return (
      <Failure
        title="Could not load the simulation suites"
        error={new Error(SUITES_FAILURE)}
        onRetry={() => void suites.refetch()}
      />
    );
  if (!suites.data || !suites.isFetchedAfterMount) return <Opening />;
  return (
    // A store of its own, so that the Try page's input and run are not this one's.
    <Provider>
      <OpenWizard suites={suites.data} userId={userId} workspaceId={id} />
    </Provider>
  );
}

function OpenWizard({
  suites,
  userId,
  workspaceId,
}: {
  suites: Suite[];
  userId: string;
  workspaceId: string;
}): ReactElement {
  const store = useStore();
  const session = useMemo(
    (): Session => ({ store, suites, userId, workspaceId }),
    [store, suites, userId, workspaceId],
  );
  const parentInHistory = useParentInHistory();
  const twin = useSearchParams()[0].get('twin');
  const opening = useQuery({
    queryKey: ['wizard', useId()],
    queryFn: () => begin(session, parentInHistory, twin).then(() => true),
    staleTime: Infinity,
    gcTime: 0,
    retry: false,
  });
  useEffect(() => () => store.set(clearRunAtom), [store]);

  // What the history asked for must not be asked again at a reload, once the user has gone another way.
  const navigate = useNavigate();
  const isLeaving = useNavigation().state !== 'idle';
  const parentId = useAtomValue(parentIdAtom);
  const hasInput = useAtomValue(machineAtom) !== null;
  const isOutdated = opening.isSuccess && (parentId !== parentInHistory || (twin !== null && hasInput));
  const update = useEffectEvent(() => {
    if (!isLeaving)
      void navigate(
        { search: '' },
        { replace: true, preventScrollReset: true, state: parentId && { parentSimulationId: parentId } },
      );
  });
  useEffect(() => {
    if (isOutdated) update();
  }, [isOutdated]);

  if (opening.error && !opening.isFetching)
    return (
      <Failure
        title="Could not open your draft"
        error={opening.error}
        onRetry={() => void opening.refetch()}
      />
    );
  return opening.isSuccess ? <Wizard session={session} /> : <Opening />;
}
