import { useQuery } from '@tanstack/react-query';
import { Provider, useAtomValue, useStore } from 'jotai';
import { useEffect, useEffectEvent, useId, useMemo, useState, type ReactElement } from 'react';
import {
  Navigate,
  NavigationType,
  useLocation,
  useNavigate,
  useNavigation,
  useNavigationType,
  useSearchParams,
} from 'react-router-dom';
import type { Suite } from '../../../contracts/simulations';
import { canWrite } from '../../../model/platform/roles';
import { useUser } from '../../api/session';
import { Failure, Loading } from '../../ui/states';
import { inputWorker } from '../input-editor';
import { clearRunAtom } from '../preview';
import { suitesQuery, type WizardWish } from '../simulation-requests';
import { useWorkspace } from '../workspaces';
import { machineAtom, type Session } from './atoms';
import { keepDraft, savedIdAtom } from './keeping';
import { begin } from './session';
import { Wizard } from './Wizard';

const SUITES_FAILURE =
  "Something went wrong, and we couldn't load the simulation suites. Please try refreshing the page, or contact support if the issue persists.";

const useWish = (): WizardWish => Object.fromEntries(useSearchParams()[0]);

const Opening = (): ReactElement => <Loading label={useWish().rerun ? 'Cloning simulation...' : undefined} />;

/** Changes when a link or the back button asks for another draft, but not when the wizard itself notes its own. */
function useVisit(): string {
  const { key, search } = useLocation();
  const isOwn = useNavigationType() === NavigationType.Replace;
  const [seen, setSeen] = useState({ search, visit: key });
  if (search !== seen.search) setSeen({ search, visit: isOwn ? seen.visit : key });
  return seen.visit;
}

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
  const visit = useVisit();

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
    <Provider key={visit}>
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
  const wish = useWish();
  const opening = useQuery({
    queryKey: ['wizard', useId()],
    queryFn: () =>
      begin(session, wish)
        .then(() => keepDraft(session))
        .then(() => true),
    staleTime: Infinity,
    gcTime: 0,
    retry: false,
  });
  useEffect(() => () => store.set(clearRunAtom), [store]);

  // The address names the draft, so that a reload or a new log-in comes back to this one.
  const navigate = useNavigate();
  const isLeaving = useNavigation().state !== 'idle';
  const savedId = useAtomValue(savedIdAtom);
  const hasInput = useAtomValue(machineAtom) !== null;
  const isOutdated =
    opening.isSuccess && (savedId ? savedId !== wish.draft : !hasInput && Boolean(wish.draft ?? wish.rerun));
  const update = useEffectEvent(() => {
    const search = savedId ? `?draft=${savedId}` : '';
    if (!isLeaving) void navigate({ search }, { replace: true, preventScrollReset: true });
  });
  useEffect(() => {
    if (isOutdated) update();
  }, [isOutdated, savedId]);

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
