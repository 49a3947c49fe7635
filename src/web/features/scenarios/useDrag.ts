import { useRef, type PointerEvent } from 'react';

/** [px] A press that moves less is a click. */
const SLACK = 3;

export interface Drag {
  /** From where it began, rightwards and downwards [px]. */
  move(dx: number, dy: number): void;
  end?(): void;
}

type Handlers = Record<
  'onPointerDown' | 'onPointerMove' | 'onLostPointerCapture',
  (event: PointerEvent<Element>) => void
>;

/** @returns what makes an element's handlers from what begins its drag */
export function useDrag(): (begin: () => Drag) => Handlers {
  const held = useRef<{ drag: Drag; x: number; y: number; hasMoved: boolean }>(null);
  return (begin) => ({
    onPointerDown(event) {
      if (event.button !== 0) return;
      event.stopPropagation();
      event.currentTarget.setPointerCapture(event.pointerId);
      held.current = { drag: begin(), x: event.clientX, y: event.clientY, hasMoved: false };
    },
    onPointerMove({ clientX, clientY }) {
      if (!held.current) return;
      const [dx, dy] = [clientX - held.current.x, clientY - held.current.y];
      held.current.hasMoved ||= Math.hypot(dx, dy) >= SLACK;
      if (held.current.hasMoved) held.current.drag.move(dx, dy);
    },
    onLostPointerCapture() {
      held.current?.drag.end?.();
      held.current = null;
    },
  });
}

/** Rightwards and upwards, ten times as far with Shift; nothing for another key. */
export function arrowOf({
  key,
  shiftKey,
}: {
  key: string;
  shiftKey: boolean;
}): [x: number, y: number] | undefined {
  const far = shiftKey ? 10 : 1;
  const arrows: Record<string, [number, number]> = {
    ArrowLeft: [-far, 0],
    ArrowRight: [far, 0],
    ArrowUp: [0, far],
    ArrowDown: [0, -far],
  };
  return arrows[key];
}
