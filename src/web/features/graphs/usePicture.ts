import { useSetAtom } from 'jotai';
import { useCallback, useEffect, type RefObject } from 'react';
import type { PlotDescription, PlotView } from '../../../render/description';
import { notify } from '../../ui/toaster';
import { dialogAtom, type Picture } from './atoms';
import { pauseAllAtom } from './clocks';

/** What a card shows, for the image dialog: its plot, and the difference beside it. */
export interface Pictures {
  plot: RefObject<Picture | null>;
  difference: RefObject<Picture | null>;
}

/** Keeps `pictureRef` at what a plot shows. Returns the plot's `onShow`. */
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

/** Returns what opens the image dialog on a picture. */
export function useImageDialog(pictureRef: RefObject<Picture | null>): () => void {
  const open = useSetAtom(dialogAtom);
  const pauseAll = useSetAtom(pauseAllAtom);
  return () => {
    pauseAll();
    if (pictureRef.current) open({ kind: 'image', ...pictureRef.current });
    else
      notify('info', 'There is no picture to download', 'It is still loading, or has no data at this time.');
  };
}
