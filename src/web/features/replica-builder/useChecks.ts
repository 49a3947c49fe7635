import type { Remote } from 'comlink';
import { useAtomValue, useSetAtom } from 'jotai';
import { useEffect, useRef, useState } from 'react';
import type { PolygonWorker } from '../../../../workers/polygon';
import type { Drawing } from '../../../model/replica/drawing';
import { RULE_MESSAGES, type Problem } from '../../../model/replica/rules';
import { guarded } from '../../ui/guardedWorker';
import { isBusyAtom, problemsAtom, restingDrawingAtom } from './atoms';
import { loadPhysics } from './physics';

let worker: Remote<PolygonWorker> | undefined;

async function findProblems(drawing: Drawing): Promise<Problem[]> {
  worker ??= guarded<PolygonWorker>(
    new Worker(new URL('../../../../workers/polygon.ts', import.meta.url), { type: 'module' }),
    'polygon',
  );
  const breaches = await worker.findBreaches(
    drawing.shapes.map(({ id, element, points }) => ({ id, element, points })),
  );
  if (breaches.length === 0) return [];
  const { isInherited } = await loadPhysics();
  return breaches.map((breach) => ({
    ...breach,
    message: RULE_MESSAGES[breach.rule],
    severity: isInherited(drawing, breach.shapeIds) ? 'warning' : 'error',
  }));
}

/** Keeps `problemsAtom` up to date, except while a shape is being drawn or dragged. */
export function useChecks(): { isChecking: boolean; error?: Error } {
  const drawing = useAtomValue(restingDrawingAtom);
  const isBusy = useAtomValue(isBusyAtom);
  const setProblems = useSetAtom(problemsAtom);
  const [last, setLast] = useState<{ drawing?: Drawing; error?: Error }>({});
  const queue = useRef(Promise.resolve());
  const isChecking = last.drawing !== drawing;

  useEffect(() => {
    if (isBusy || !isChecking) return;
    let isWanted = true;
    // One at a time, so that a held arrow key skips checks instead of piling them up.
    queue.current = queue.current.then(async () => {
      if (!isWanted) return;
      const result = await findProblems(drawing).catch((error: Error) => error);
      if (!isWanted) return;
      const problems = result instanceof Error ? [] : result;
      setProblems((before) => (before.length + problems.length === 0 ? before : problems));
      setLast({ drawing, error: result instanceof Error ? result : undefined });
    });
    return () => void (isWanted = false);
  }, [drawing, isBusy, isChecking, setProblems]);

  return { isChecking, error: last.error };
}
