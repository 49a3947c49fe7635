import { useQuery, type UseQueryResult } from '@tanstack/react-query';
import { delay } from 'es-toolkit';
import { readReplicas, saveReplicas } from '../../../../contracts/me';
import { LIMITS } from '../../../../model/platform/limits';
import { savedReplicas, type SavedReplica } from '../../../../model/replica/savedList';
import { call, hasCode } from '../../../api/client';
import { queryClient } from '../../../api/queryClient';
import { useUser } from '../../../api/session';

const QUERY_KEY = 'saved replicas';
const MOST_ATTEMPTS = 12;
/** [ms] */
const LONGEST_PAUSE = 200;

export function useSavedReplicas(): UseQueryResult<SavedReplica[]> {
  return useQuery({
    queryKey: [QUERY_KEY, useUser()?.id],
    queryFn: async () => (await call(readReplicas, {})).persistence,
    select: savedReplicas,
    // Another tab may have saved since, so an old list is never shown.
    gcTime: 0,
  });
}

/** Changes the list as the server has it now, and starts again if another tab gets in between. */
export async function changeSavedReplicas(change: (text: string) => string): Promise<void> {
  for (let attempt = 1; ; attempt++) {
    const stored = await call(readReplicas, {});
    const persistence = change(stored.persistence);
    if (persistence.length > LIMITS.replicasLength)
      throw new Error(
        'Your saved replicas have no room for it. Delete one, or export this drawing to a file.',
      );
    try {
      await call(saveReplicas, { body: { persistence, if_revision: stored.revision } });
      return void queryClient.invalidateQueries({ queryKey: [QUERY_KEY] });
    } catch (error) {
      if (!hasCode(error, 'stale_revision') || attempt === MOST_ATTEMPTS) throw error;
      await delay(Math.random() * LONGEST_PAUSE);
    }
  }
}
