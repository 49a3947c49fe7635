import { useQuery } from '@tanstack/react-query';
import { useCallback, useMemo } from 'react';
import {
  NO_PREFERENCES,
  readPreference,
  withPreference,
  type PreferencePart,
} from '../../../model/platform/preferences';
import { queryClient } from '../../api/queryClient';
import { queryKeys } from '../../api/queryKeys';
import { useUser } from '../../api/session';
import { recall, remember } from '../../ui/browserStorage';
import { changePreferences, loadPreferences } from './account';

/** Where an anonymous visitor's preferences stay. The number is their format's version. */
const VISITOR_KEY = 'preferences.1';

/** A save replaces the whole text, so a visitor's tab with an old copy would undo what was changed in another. */
addEventListener('storage', ({ key, newValue }) => {
  if (key === VISITOR_KEY)
    queryClient.setQueryData(queryKeys.preferences(undefined), newValue ?? NO_PREFERENCES);
});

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
    queryFn: async () => (userId ? loadPreferences(userId) : (recall(VISITOR_KEY) ?? NO_PREFERENCES)),
    select: useCallback((text: string) => readPreference(text, part), [part]),
    // From here on it is kept up to date by merging.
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
      if (userId) changePreferences(userId, after);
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
