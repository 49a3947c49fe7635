import { useCallback, useEffect, type RefObject } from 'react';
import type { PlotDescription, PlotView } from '../../../render/description';
import type { Picture } from './atoms';

/** Keeps `pictureRef` at what a plot shows, for the image dialog. Returns the plot's `onShow`. */
export function usePicture(
  pictureRef: RefObject<Picture | null> | undefined,
  title: string,
  view: PlotView | null,
  hasPlot: boolean,
): (shown: PlotDescription) => void {
  useEffect(() => {
    if (pictureRef && !hasPlot) pictureRef.current = null;
  }, [pictureRef, hasPlot]);
  return useCallback(
    (plot) => {
      if (pictureRef) pictureRef.current = { title, plot, view };
    },
    [pictureRef, title, view],
  );
}
