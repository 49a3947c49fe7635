import {
  useEffect,
  useEffectEvent,
  useRef,
  useState,
  type HTMLAttributes,
  type MouseEvent,
  type RefObject,
} from 'react';
import type { Point } from '../../../model/geometry/curves';
import type { Box, PlotArea, PlotView } from '../../../render/description';
import { magnified, panned, viewBetween, wheelFactor } from '../../../render/zoom';
import { usePinch } from './usePinch';
import { PAUSE, type Zoom } from './useZoom';

export interface GestureOptions {
  area: PlotArea;
  zoom: Zoom;
  /** `x` takes only a drag and a double click. A `trace` zooms in x unless a box is dragged, and a `map` in both. */
  mode: 'none' | 'x' | 'trace' | 'map';
  /** Then any drag gives a box, which the plot widens to keep them. */
  equalScales: boolean;
  /** Otherwise the wheel scrolls the page, unless Ctrl or ⌘ is held. */
  wheelZooms: boolean;
  onPoint(pixel: Point | null): void;
  onClick(pixel: Point): void;
}

interface Drag {
  from: Point;
  to: Point;
  isTouch: boolean;
  /** As it was when a pan began. */
  pan: { area: PlotArea; view: PlotView | null } | null;
}

/** A shorter drag is a click [px]. */
const DRAG_THRESHOLD = { pointer: 5, touch: 12 };
/** A drag that rises or falls by less than this zooms x alone [px]. */
const LEVEL_DRAG = 24;
const KEY_ZOOMS: Record<string, number> = { '+': 1.5, '=': 1.5, '-': 1 / 1.5 };
const KEY_PANS: Record<string, Point> = { w: [0, 1], a: [1, 0], s: [0, -1], d: [-1, 0] };
/** Of the area. */
const PAN_STEP = 0.15;

/** For the element that covers a plot's area. Pixels are those of the whole picture. */
export function useGestures(
  element: RefObject<HTMLDivElement | null>,
  { area, zoom, mode, equalScales, wheelZooms, onPoint, onClick }: GestureOptions,
): { handlers: HTMLAttributes<HTMLDivElement>; selection: Box | null; isPanning: boolean } {
  const [drag, setDrag] = useState<Drag | null>(null);
  /** Turns of the wheel come faster than pictures, and each builds on the last. */
  const ahead = useRef<{ area: PlotArea; until: number } | null>(null);
  const isFree = mode === 'trace' || mode === 'map';

  function pixelOf({ clientX, clientY }: Pick<MouseEvent, 'clientX' | 'clientY'>): Point {
    const { left, top } = element.current!.parentElement!.getBoundingClientRect();
    return [clientX - left, clientY - top];
  }
  const inArea = ([x, y]: Point): Point => [
    Math.min(area.left + area.width, Math.max(area.left, x)),
    Math.min(area.top + area.height, Math.max(area.top, y)),
  ];
  const keepingFit = ({ x, y }: PlotView): PlotView => (mode === 'map' || zoom.view?.y ? { x, y } : { x });

  function step(now: number, change: (from: PlotArea) => Required<PlotView> | null): void {
    const from = ahead.current && now < ahead.current.until ? ahead.current.area : area;
    const view = change(from);
    if (!view) return;
    ahead.current = { area: { ...from, ...view }, until: now + 3 * PAUSE };
    zoom.preview(keepingFit(view), true);
  }
  const magnify = (now: number, about: Point, factor: number): void =>
    step(now, (from) => magnified(from, about, [factor, mode === 'map' ? factor : 1]));
  function commit(view: PlotView | null): void {
    ahead.current = null;
    zoom.commit(view);
  }

  // React's own wheel listeners are passive, and so cannot keep the page from scrolling.
  const onWheel = useRef<(event: WheelEvent) => void>(null);
  useEffect(() => {
    onWheel.current = (event) => {
      if (!isFree || !(wheelZooms || event.ctrlKey || event.metaKey)) return;
      event.preventDefault();
      magnify(event.timeStamp, pixelOf(event), wheelFactor(event));
    };
  });
  useEffect(() => {
    const listening = new AbortController();
    element.current!.addEventListener('wheel', (event) => onWheel.current?.(event), {
      passive: false,
      signal: listening.signal,
    });
    return () => listening.abort();
  }, [element]);

  const pinch = usePinch({
    area,
    zoomsY: mode === 'map',
    onPreview: (view) => zoom.preview(keepingFit(view)),
    onCommit: (view) => commit(keepingFit(view)),
  });

  // A finger cannot hover, so the place that it tapped stays pointed at until the next touch.
  const [isTapped, setIsTapped] = useState(false);
  const forgetTap = useEffectEvent(() => {
    setIsTapped(false);
    onPoint(null);
  });
  useEffect(() => {
    if (!isTapped) return;
    const listening = new AbortController();
    document.addEventListener('pointerdown', () => forgetTap(), { capture: true, signal: listening.signal });
    return () => listening.abort();
  }, [isTapped]);

  function selectionOf({ from, to, isTouch, pan }: Drag): Box | null {
    const [[x0, y0], [x1, y1]] = [from, inArea(to)];
    const [width, height] = [Math.abs(x1 - x0), Math.abs(y1 - y0)];
    const isBox = equalScales && isFree;
    const threshold = DRAG_THRESHOLD[isTouch ? 'touch' : 'pointer'];
    if (pan || mode === 'none' || Math.max(width, isBox ? height : 0) <= threshold) return null;
    const isLevel = mode === 'x' || (!isBox && height < LEVEL_DRAG);
    const across = { left: Math.min(x0, x1), width: Math.max(1, width) };
    return isLevel
      ? { ...across, top: area.top, height: area.height }
      : { ...across, top: Math.min(y0, y1), height: Math.max(1, height) };
  }

  function endDrag(ended: Drag): void {
    const box = selectionOf(ended);
    const view = box && viewBetween(area, [box.left, box.top], [box.left + box.width, box.top + box.height]);
    if (ended.pan) commit(zoom.view);
    else if (view) commit(box.height < area.height ? view : keepingFit(view));
    else if (!box) {
      onPoint(inArea(ended.to));
      setIsTapped(ended.isTouch);
      onClick(inArea(ended.to));
    }
  }

  function cancelDrag(): void {
    if (drag?.pan) commit(drag.pan.view);
    setDrag(null);
  }

  const handlers: HTMLAttributes<HTMLDivElement> = {
    onPointerDown(event) {
      const pans = isFree && (event.button === 1 || (event.button === 0 && event.shiftKey));
      if (event.button !== 0 && !pans) return;
      if (pans) event.preventDefault();
      event.currentTarget.setPointerCapture(event.pointerId);
      const from = pixelOf(event);
      if (isFree && pinch.press(event, from)) {
        setDrag(null);
        onPoint(null);
        return;
      }
      const isTouch = event.pointerType === 'touch';
      setDrag({ from, to: from, isTouch, pan: pans ? { area, view: zoom.view } : null });
    },
    onPointerMove(event) {
      const to = pixelOf(event);
      if (pinch.move(event, to)) return;
      onPoint(inArea(to));
      if (!drag) return;
      setDrag({ ...drag, to });
      const view = drag.pan && panned(drag.pan.area, [to[0] - drag.from[0], to[1] - drag.from[1]]);
      if (view) zoom.preview(keepingFit(view));
    },
    onPointerUp(event) {
      if (!pinch.release(event) && drag) endDrag({ ...drag, to: pixelOf(event) });
      setDrag(null);
    },
    onPointerCancel(event) {
      if (!pinch.release(event)) cancelDrag();
    },
    onPointerLeave: () => isTapped || onPoint(null),
    onDoubleClick: () => mode !== 'none' && commit(null),
    onKeyDown(event) {
      const { key, timeStamp } = event;
      if (!isFree || event.ctrlKey || event.metaKey || event.altKey) return;
      if (key === 'Escape' && drag) cancelDrag();
      else if (key === '0') commit(null);
      else if (Object.hasOwn(KEY_ZOOMS, key))
        magnify(timeStamp, [area.left + area.width / 2, area.top + area.height / 2], KEY_ZOOMS[key]);
      else if (Object.hasOwn(KEY_PANS, key)) {
        const [right, down] = KEY_PANS[key];
        step(timeStamp, (from) =>
          panned(from, [right * PAN_STEP * from.width, down * PAN_STEP * from.height]),
        );
      } else return;
      event.preventDefault();
      event.stopPropagation();
    },
  };
  return { handlers, selection: drag && selectionOf(drag), isPanning: Boolean(drag?.pan) };
}
