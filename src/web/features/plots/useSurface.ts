import { useEffect, useMemo, useState, useSyncExternalStore, type RefObject } from 'react';
import type { Surface } from '../../../render/description';
import { usePalette } from './usePalette';

/** The ratio changes with the browser's zoom, and when the window moves to another screen. */
function usePixelRatio(): number {
  return useSyncExternalStore(onPixelRatioChange, () => devicePixelRatio);
}

function onPixelRatioChange(notify: () => void): () => void {
  const listening = new AbortController();
  const listen = (): void => {
    const onChange = (): void => {
      notify();
      listen();
    };
    matchMedia(`(resolution: ${devicePixelRatio}dppx)`).addEventListener('change', onChange, {
      once: true,
      signal: listening.signal,
    });
  };
  listen();
  return () => listening.abort();
}

/** An element's size and colours for drawing on; null until it has a size. */
export function useSurface(element: RefObject<HTMLElement | null>): Surface | null {
  const [width, setWidth] = useState(0);
  const [height, setHeight] = useState(0);
  const pixelRatio = usePixelRatio();
  const palette = usePalette();

  useEffect(() => {
    const observer = new ResizeObserver(([{ contentRect }]) => {
      setWidth(Math.floor(contentRect.width));
      setHeight(Math.floor(contentRect.height));
    });
    observer.observe(element.current!);
    return () => observer.disconnect();
  }, [element]);

  return useMemo(
    () => (width > 0 && height > 0 ? { width, height, pixelRatio, palette } : null),
    [width, height, pixelRatio, palette],
  );
}
