import { useEffect, useEffectEvent, useState } from 'react';

/**
 * Takes files that are dropped anywhere on the window, which would otherwise navigate to them.
 * True while some are dragged over it.
 */
export function useFileDrop(onFiles: (files: File[]) => void): boolean {
  // Each element that the pointer crosses reports an entry and an exit of its own.
  const [depth, setDepth] = useState(0);
  const handle = useEffectEvent((event: DragEvent) => {
    if (!event.dataTransfer?.types.includes('Files')) return;
    event.preventDefault();
    if (event.type === 'dragenter') setDepth((before) => before + 1);
    if (event.type === 'dragleave') setDepth((before) => Math.max(0, before - 1));
    if (event.type === 'drop') {
      setDepth(0);
      onFiles([...event.dataTransfer.files]);
    }
  });
  useEffect(() => {
    const listening = new AbortController();
    for (const type of ['dragenter', 'dragover', 'dragleave', 'drop'] as const) {
      addEventListener(type, (event) => handle(event), { signal: listening.signal });
    }
    return () => listening.abort();
  }, []);
  return depth > 0;
}
