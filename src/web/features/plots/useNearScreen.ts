import { useEffect, useState, type RefObject } from 'react';

/** Whether an element is on the screen, or a short scroll away. */
export function useNearScreen(element: RefObject<HTMLElement | null>): boolean {
  const [isNear, setIsNear] = useState(true);
  useEffect(() => {
    const margins = { rootMargin: '120px', scrollMargin: '120px' };
    const observer = new IntersectionObserver((entries) => setIsNear(entries.at(-1)!.isIntersecting), margins);
    observer.observe(element.current!);
    return () => observer.disconnect();
  }, [element]);
  return isNear;
}
