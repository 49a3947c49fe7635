import { useEffect, useState, type RefObject } from 'react';

/** How far out of sight an element still counts, of the window and of the boxes that scroll it. */
interface Margins {
  rootMargin: string;
  scrollMargin?: string;
}

const NEAR: Margins = { rootMargin: '80px' };

/** `guess` holds until the browser has told, which takes it a frame. `margins` must be a constant. */
export function useOnScreen(element: RefObject<Element | null>, guess = false, margins = NEAR): boolean {
  const [isOnScreen, setIsOnScreen] = useState(guess);
  useEffect(() => {
    const observer = new IntersectionObserver(
      (entries) => setIsOnScreen(entries.at(-1)!.isIntersecting),
      margins,
    );
    observer.observe(element.current!);
    return () => observer.disconnect();
  }, [element, margins]);
  return isOnScreen;
}
