import { useEffect, useState, type RefObject } from 'react';

/** A card starts to draw this far before it scrolls into view. */
const MARGIN = '80px';

/** `guess` holds until the browser has told, which takes it a frame. */
export function useOnScreen(element: RefObject<Element | null>, guess = false): boolean {
  const [isOnScreen, setIsOnScreen] = useState(guess);
  useEffect(() => {
    const observer = new IntersectionObserver((entries) => setIsOnScreen(entries.at(-1)!.isIntersecting), {
      rootMargin: MARGIN,
    });
    observer.observe(element.current!);
    return () => observer.disconnect();
  }, [element]);
  return isOnScreen;
}
