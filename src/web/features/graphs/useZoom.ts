import { useAtom } from 'jotai';
import { useCallback, useMemo } from 'react';
import type { PlotView, Range } from '../../../render/description';
import { timeWindowAtom, useCardView } from './atoms';

const times = (range: Range | null | undefined, factor: number): Range | undefined =>
  range ? [range[0] * factor, range[1] * factor] : undefined;

/** What a plot is zoomed to. All that have time along x share that axis, given its unit in seconds. */
export function useZoom(
  key: string,
  secondsPerX: number | null = null,
): [PlotView | null, (view: PlotView | null) => void] {
  const [{ x: ownX, y }, change] = useCardView(key);
  const [timeWindow, setTimeWindow] = useAtom(timeWindowAtom);
  const x = secondsPerX ? timeWindow : ownX;
  const view = useMemo(
    () => (x || y ? { x: times(x, 1 / (secondsPerX ?? 1)), y } : null),
    [x, y, secondsPerX],
  );
  const setView = useCallback(
    (zoomed: PlotView | null) => {
      if (secondsPerX) setTimeWindow(times(zoomed?.x, secondsPerX) ?? null);
      change({ x: secondsPerX ? undefined : zoomed?.x, y: zoomed?.y });
    },
    [secondsPerX, change, setTimeWindow],
  );
  return [view, setView];
}
