import { useMutation } from '@tanstack/react-query';
import { useSetAtom } from 'jotai';
import { useLayoutEffect, useRef } from 'react';
import { rounded } from '../../../model/digits';
import type { Drawing } from '../../../model/replica/drawing';
import { circuitsOf, withCircuitSettings, withPlacedPlasma } from '../../../model/replicaMachine';
import { fitAtom, hasSamePhysics } from './atoms';
import { inDesignWorker, isCancellation, useCancellation } from './designTask';
import type { Editing } from './fields';

function withCurrents(drawing: Drawing, currents: readonly number[]): Drawing {
  const changes = circuitsOf(drawing).map(
    (circuit, i) => [circuit, { current: rounded(currents[i], 6) }] as const,
  );
  return withCircuitSettings(
    drawing,
    changes.filter(([{ held }]) => !held),
  );
}

/** Fits the plasma, and gives the drawing the fitted currents as one edit. */
export function useFit(editing: Editing): { start(): void; cancel(): void; isRunning: boolean } {
  const setFit = useSetAtom(fitAtom);
  const cancellation = useCancellation();
  const latest = useRef(editing);
  useLayoutEffect(() => void (latest.current = editing));
  const fitting = useMutation({
    async mutationFn(drawing: Drawing) {
      const placed = withPlacedPlasma(drawing);
      const fit = await inDesignWorker(cancellation.start(), (worker) => worker.fit(placed));
      const plasmaShape = { ...placed.plasmaShape, show: true };
      const fitted = withCurrents({ ...placed, plasmaShape }, fit.coilCurrents);
      // An edit that was made meanwhile must not be lost.
      if (hasSamePhysics(latest.current.drawing, drawing)) latest.current.onChange(fitted);
      setFit({ drawing: fitted, fit });
    },
    onError: (failure, drawing) => isCancellation(failure) || setFit({ drawing, failure }),
    meta: { showsOwnError: true },
  });
  return {
    start: () => fitting.mutate(editing.drawing),
    cancel: cancellation.cancel,
    isRunning: fitting.isPending,
  };
}
