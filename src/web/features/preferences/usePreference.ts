import { useQuery } from '@tanstack/react-query';
import { useCallback, useMemo } from 'react';
import { readPreferences, savePreferences } from '../../../model/api/me';
import {
  NO_PREFERENCES,
  readPreference,
  withPreference,
  type PreferencePart,
} from '../../../model/preferences';
import { call } from '../../api/client';
import { queryClient } from '../../api/queryClient';
import { queryKeys } from '../../api/queryKeys';
import { useUser } from '../../api/session';
import { recall, remember } from '../../ui/browserStorage';
import { showError } from '../../ui/toaster';
import { debouncedSave } from './debouncedSave';

/** Where an anonymous visitor's preferences stay. The number is their format's version. */
const VISITOR_KEY = 'preferences.1';
/** Browsers let a request outlive its page only up to 64 kB, and escaping can triple a text. */
const KEEPALIVE_LENGTH = 20_000;

const save = debouncedSave(async (preferences) => {
  await call(savePreferences, {
    body: { preferences },
    keepalive: preferences.length < KEEPALIVE_LENGTH,
  }).catch(showError);
});

export const flushPreferences = save.flush;
addEventListener('pagehide', flushPreferences);
// Phones discard a hidden page without any further event.
document.addEventListener('visibilitychange', flushPreferences);

/** A save replaces the whole text, so a tab with an old copy would undo what was changed in another. */
const otherTabs = new BroadcastChannel('preferences.1');
otherTabs.onmessage = ({ data }: MessageEvent<{ userId: string | undefined; preferences: string }>) =>
  queryClient.setQueryData(queryKeys.preferences(data.userId), data.preferences);

export interface Preference<Value> {
  value: Value;
  /** Until then `value` is the default and `update` does nothing, which keeps it from erasing the stored ones. */
  isLoaded: boolean;
  isPending: boolean;
  update(change: (value: Value) => Value): void;
}

export function usePreference<Value>(part: PreferencePart<Value>): Preference<Value> {
  const userId = useUser()?.id;
  const { data: value, isPending } = useQuery({
    queryKey: queryKeys.preferences(userId),
    queryFn: async () =>
      userId ? (await call(readPreferences, {})).preferences : (recall(VISITOR_KEY) ?? NO_PREFERENCES),
    select: useCallback((text: string) => readPreference(text, part), [part]),
    // From here on this page has the newest copy.
    staleTime: Infinity,
    gcTime: Infinity,
  });

  const update = useCallback(
    (change: (value: Value) => Value) => {
      const before = queryClient.getQueryData<string>(queryKeys.preferences(userId));
      if (before === undefined) return;
      const after = withPreference(before, part, change(readPreference(before, part)));
      if (after === before) return;
      queryClient.setQueryData(queryKeys.preferences(userId), after);
      otherTabs.postMessage({ userId, preferences: after });
      if (userId) save(after);
      else remember(VISITOR_KEY, after);
    },
    [part, userId],
  );

  const defaults = useMemo(() => readPreference(NO_PREFERENCES, part), [part]);
  return {
    value: value ?? defaults,
    isLoaded: value !== undefined,
    isPending,
    update,
  };
}
