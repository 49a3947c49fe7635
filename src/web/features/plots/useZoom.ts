import { useEffect, useMemo, useRef, useState } from 'react';
import type { PlotView } from '../../../render/description';

export interface Zoom {
  /** What to draw. */
  view: PlotView | null;
  /** Shows a view while a gesture goes on. With `settles`, a pause ends the gesture. */
  preview(view: PlotView | null, settles?: boolean): void;
  commit(view: PlotView | null): void;
}

/** A pause of the wheel or the keys that ends their gesture [ms]. */
export const PAUSE = 200;
/** How long a view is still shown after its owner was told of it and has not passed it back [ms]. */
const GRACE = 1000;

/** The owner hears of a view only when a gesture ends, so that a pan neither fills the history nor renders the page. */
export function useZoom(
  given: PlotView | null | undefined,
  onChange?: (view: PlotView | null) => void,
): Zoom {
  const [own, setOwn] = useState<PlotView | null>(null);
  const [live, setLive] = useState<{ view: PlotView | null; over: string | null } | null>(null);
  const timer = useRef<ReturnType<typeof setTimeout>>(undefined);
  const listener = useRef(onChange);
  useEffect(() => {
    listener.current = onChange;
  });
  useEffect(() => () => clearTimeout(timer.current), []);

  // By value, since owners tend to make the object anew from the address.
  const text = JSON.stringify(given === undefined ? own : given);
  const settled = useMemo(() => JSON.parse(text) as PlotView | null, [text]);
  if (live?.over && live.over !== text) setLive(null);

  function commit(view: PlotView | null): void {
    clearTimeout(timer.current);
    setLive({ view, over: text });
    setOwn(view);
    listener.current?.(view);
    timer.current = setTimeout(() => setLive(null), GRACE);
  }

  return {
    view: live ? live.view : settled,
    commit,
    preview(view, settles = false) {
      clearTimeout(timer.current);
      setLive({ view, over: null });
      if (settles) timer.current = setTimeout(() => commit(view), PAUSE);
    },
  };
}
