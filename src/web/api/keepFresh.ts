// The one place that decides when a page reads again what others may have changed.
import type { Query, QueryObserverOptions } from '@tanstack/react-query';
import { throttle } from 'es-toolkit';
import { onChangeElsewhere } from './otherTabs';
import { queryClient } from './queryClient';
import { isSharedList } from './queryKeys';

/** Colleagues and scripts cannot announce their changes, so lists are read this often while they are in sight. */
const LIST_MS = 15_000;
/** Saving the mappings of many files is a burst of changes. */
const BURST_MS = 300;

/** A query opts out as it does of being read again on a reconnection. */
function mayChange(query: Query): boolean {
  const { staleTime, refetchOnReconnect } = query.options as QueryObserverOptions;
  return staleTime !== Infinity && refetchOnReconnect !== false;
}

function refreshAll(): void {
  void queryClient.invalidateQueries({ predicate: mayChange });
}

function refreshLists(): void {
  if (document.hidden) return;
  const isDue = ({ queryKey, state }: Query): boolean =>
    isSharedList(queryKey) &&
    Date.now() - Math.max(state.dataUpdatedAt, state.errorUpdatedAt) >= LIST_MS &&
    state.data !== undefined;
  void queryClient.refetchQueries({ type: 'active', predicate: isDue }, { cancelRefetch: false });
}

export function keepFresh(): void {
  onChangeElsewhere(throttle(refreshAll, BURST_MS));
  // A page in the browser's back-and-forward cache hears nothing.
  addEventListener('pageshow', ({ persisted }) => persisted && refreshAll());
  setInterval(refreshLists, LIST_MS / 3);
  document.addEventListener('visibilitychange', refreshLists);
}
