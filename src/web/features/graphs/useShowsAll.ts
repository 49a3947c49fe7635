import { startTransition, useEffect, useState, type RefObject } from 'react';
import { useOnScreen } from '../../ui/useOnScreen';

/** By then the first cards have usually drawn [ms]. */
const HEAD_START = 1000;

/** Making all the cards takes as long as drawing the first, so the rest wait, unless the list's `end` is in sight. */
export function useShowsAll(end: RefObject<Element | null>): boolean {
  const [showsAll, setShowsAll] = useState(false);
  const isEndSeen = useOnScreen(end);
  useEffect(() => {
    const timer = setTimeout(() => startTransition(() => setShowsAll(true)), isEndSeen ? 0 : HEAD_START);
    return () => clearTimeout(timer);
  }, [isEndSeen]);
  return showsAll;
}
