import { useMutation } from '@tanstack/react-query';
import { useSetAtom } from 'jotai';
import { useLayoutEffect, useRef } from 'react';
import { circuitsOf, withCircuitSettings, withPlacedPlasma } from '../../../design/replica';
import type { Drawing } from '../../../model/replica/drawing';
import { rounded } from '../../../model/text/digits';
import { fitAtom, hasSamePhysics } from './atoms';
import { inDesignWorker, useCancellation } from './designTask';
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
    async mutationFn() {
      const signal = cancellation.start();
      // An edit that was made meanwhile must not be lost, so it is fitted in turn.
      for (;;) {
        const asked = latest.current.drawing;
        const placed = withPlacedPlasma(asked);
        const fit = await inDesignWorker(signal, (worker) => worker.fit(placed)).catch(
          (failure: Error) => failure,
        );
        const { drawing, onChange } = latest.current;
        if (signal.aborted) return;
        if (!hasSamePhysics(drawing, asked)) continue;
        if (fit instanceof Error) return setFit({ drawing, failure: fit });
        const fitted = withCurrents(
          { ...drawing, plasmaShape: { ...placed.plasmaShape, show: true } },
          fit.coilCurrents,
        );
        onChange(fitted);
        return setFit({ drawing: fitted, fit });
      }
    },
  });
  return { start: () => fitting.mutate(), cancel: cancellation.cancel, isRunning: fitting.isPending };
}
