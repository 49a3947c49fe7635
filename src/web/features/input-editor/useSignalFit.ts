import type { Remote } from 'comlink';
import pLimit, { type LimitFunction } from 'p-limit';
import { useEffect, useRef, useState } from 'react';
import type { ShapeFitWorker } from '../../../../workers/shapeFit';
import type { SignalFitRequest } from '../../../formats/nsfsim/editing/shapeSignals';
import type { SignalFit } from '../../../solver/shapeFit';
import { guarded } from '../../ui/guardedWorker';

/** Fits each new request, in a worker that ends with the component. The last fit stays until the next is ready. */
export function useSignalFit(request: SignalFitRequest): { fit: SignalFit | undefined; isFitting: boolean } {
  const fitter = useRef<{ remote: Remote<ShapeFitWorker>; inTurn: LimitFunction }>(null);
  const [answer, setAnswer] = useState<{ request: SignalFitRequest; fit: SignalFit }>();

  useEffect(() => {
    const worker = new Worker(new URL('../../../../workers/shapeFit.ts', import.meta.url), {
      type: 'module',
    });
    fitter.current = { remote: guarded<ShapeFitWorker>(worker, 'fitting'), inTurn: pLimit(1) };
    return () => worker.terminate();
  }, []);

  useEffect(() => {
    const own = fitter.current!;
    let isWanted = true;
    void own.inTurn(async () => {
      if (!isWanted) return;
      const fit = await own.remote
        .fit(request)
        .catch((error: Error): SignalFit => ({ ok: false, reason: error.message }));
      setAnswer({ request, fit });
    });
    return () => void (isWanted = false);
  }, [request]);

  return { fit: answer?.fit, isFitting: answer?.request !== request };
}
