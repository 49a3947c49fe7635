import { useRef, type PointerEvent } from 'react';
import type { Point } from '../../../model/geometry/curves';
import type { PlotArea, PlotView } from '../../../render/description';
import { pinched } from '../../../render/zoom';

interface PinchOptions {
  area: PlotArea;
  zoomsY: boolean;
  onPreview(view: PlotView): void;
  onCommit(view: PlotView): void;
}

/** Each says whether the event belongs to a pinch. */
interface PinchHandlers {
  press(event: PointerEvent, pixel: Point): boolean;
  move(event: PointerEvent, pixel: Point): boolean;
  release(event: PointerEvent): boolean;
}

/** Two fingers zoom and pan. A pinch lasts until both have lifted, so that the last one starts nothing. */
export function usePinch({ area, zoomsY, onPreview, onCommit }: PinchOptions): PinchHandlers {
  const fingers = useRef(new Map<number, Point>());
  const pinch = useRef<{ area: PlotArea; from: Point[]; view: PlotView | null } | null>(null);
  return {
    press({ pointerType, pointerId, isPrimary }, pixel) {
      if (isPrimary) {
        fingers.current.clear();
        pinch.current = null;
      }
      if (pointerType === 'touch' && fingers.current.size < 2) {
        fingers.current.set(pointerId, pixel);
        if (fingers.current.size === 2)
          pinch.current = { area, from: [...fingers.current.values()], view: null };
      }
      return pinch.current !== null;
    },
    move({ pointerId }, pixel) {
      if (!fingers.current.has(pointerId)) return false;
      fingers.current.set(pointerId, pixel);
      if (!pinch.current) return false;
      const to = [...fingers.current.values()];
      const view = to.length === 2 && pinched(pinch.current.area, pinch.current.from, to, zoomsY);
      if (view) onPreview((pinch.current.view = view));
      return true;
    },
    release({ pointerId }) {
      if (!fingers.current.delete(pointerId) || !pinch.current) return false;
      if (pinch.current.view) onCommit(pinch.current.view);
      pinch.current = fingers.current.size > 0 ? { ...pinch.current, view: null } : null;
      return true;
    },
  };
}
