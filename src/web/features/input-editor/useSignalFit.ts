import { proxy, type Remote } from 'comlink';
import { useAtomValue } from 'jotai';
import { useEffect, useRef, useState } from 'react';
import type { ShapeFitWorker } from '../../../../workers/shapeFit';
import type { Draft } from '../../../formats/nsfsim/editing/draft';
import type { DraftFit, DraftTarget, FitProgress } from '../../../formats/nsfsim/editing/shapeSignals';
import { targetShape } from '../../../model/geometry/targetShape';
import type { Machine } from '../../../model/machine';
import { guarded } from '../../ui/guardedWorker';
import { weightsAtom } from './weights';

interface Fitting {
  /** The last fit stays until the next is ready. */
  fit?: DraftFit;
  isFitting: boolean;
  progress?: FitProgress;
}

/** Fits each new request in place of the last, in a worker that ends with the component. */
export function useSignalFit(machine: Machine, draft: Draft, request: DraftTarget): Fitting {
  const weights = useAtomValue(weightsAtom);
  const fitter = useRef<Remote<ShapeFitWorker>>(null);
  const [answer, setAnswer] = useState<{ draft: Draft; request: DraftTarget; fit: DraftFit }>();
  const [reported, setReported] = useState<{ request: DraftTarget; progress: FitProgress }>();

  useEffect(() => {
    const worker = new Worker(new URL('../../../../workers/shapeFit.ts', import.meta.url), {
      type: 'module',
    });
    fitter.current = guarded<ShapeFitWorker>(worker, 'fitting');
    // If the worker fails, the fit says so.
    fitter.current.open(machine, draft, weights).catch(() => {});
    return () => worker.terminate();
  }, [machine, draft, weights]);

  useEffect(() => {
    const shape = request.shape ?? request.fallback;
    const report = proxy((progress: FitProgress) => setReported({ request, progress }));
    void fitter
      .current!.fit(request, report)
      .catch((error: Error): DraftFit => ({
        ok: false,
        reason: error.message,
        shape,
        target: targetShape(shape),
      }))
      .then((fit) => fit && setAnswer({ draft, request, fit }));
  }, [machine, draft, request]);

  const isFitting = answer?.request !== request || answer.draft !== draft;
  return {
    fit: answer?.fit,
    isFitting,
    progress: isFitting && reported?.request === request ? reported.progress : undefined,
  };
}
