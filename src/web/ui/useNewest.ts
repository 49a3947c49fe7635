import { isEqual } from 'es-toolkit';
import { useEffect, useEffectEvent, useMemo, useState, useSyncExternalStore } from 'react';
import { answerTo, NewestWins, watchAll, type Answer, type Outcome } from './newest';

/** Runs `task` whenever it changes, skipping those that are overtaken. Returns the last one's error, if it had one. */
export function useNewestTask(task: (() => Promise<void>) | null): Error | undefined {
  const [queue] = useState(() => new NewestWins<void>());
  useEffect(() => {
    queue.want(task && { run: task });
    return () => queue.want(null);
  }, [queue, task]);
  return useSyncExternalStore(queue.subscribe, () => queue.outcome.error);
}

/** What `read` gives for a subject at a moment. Both are compared as JSON, and must hold all that it depends on. */
export function useNewest<Result>(
  about: { subject: unknown; moment: unknown },
  read: () => Promise<Result>,
): Answer<Result> & { retry(): void } {
  const [queue] = useState(() => new NewestWins<Result>());
  const [subject, moment] = [JSON.stringify([about.subject]), JSON.stringify([about.moment])];
  const presentRead = useEffectEvent(() => read);
  useEffect(() => {
    queue.want({ about: { subject, moment }, run: presentRead() });
    return () => queue.want(null);
  }, [queue, subject, moment]);
  const outcome = useSyncExternalStore(queue.subscribe, () => queue.outcome);
  return { ...answerTo({ subject, moment }, outcome), retry: queue.retry };
}

/** A queue for each key, which lasts for as long as its key is listed, and the outcome of each. */
export function useQueues<Result>(keys: readonly string[]): [NewestWins<Result>[], Outcome<Result>[]] {
  const [kept, keep] = useState(() => ({ keys, queues: keys.map(() => new NewestWins<Result>()) }));
  let { queues } = kept;
  if (!isEqual(keys, kept.keys)) {
    queues = keys.map((key) => kept.queues[kept.keys.indexOf(key)] ?? new NewestWins());
    keep({ keys, queues });
  }
  const { subscribe, outcomes } = useMemo(() => watchAll(queues), [queues]);
  return [queues, useSyncExternalStore(subscribe, outcomes)];
}
