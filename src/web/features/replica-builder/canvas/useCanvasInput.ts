import { useEffect, type RefObject } from 'react';
import type { Position } from '../../../../model/replica/drawing';
import { useAct } from '../atoms';
import { cancelGesture } from '../editor/commands';
import type { Action, Pointer } from '../editor/state';
import { panBy, resizeCanvas, zoomBy } from '../editor/view';
import { ZOOM } from '../geometry/camera';
import { distance, midpoint, minus } from '../geometry/vectors';
import { pointerDown, pointerLeave, pointerMove, pointerUp } from '../tools/pointer';

/** [px] */
const REACH = { mouse: 6, finger: 14 };
const MIDDLE_BUTTON = 1;

/** A wheel's notch counts as one, whatever pixels the browser gives it, and a touchpad's nudge as part of one. */
function notchesOf({ deltaY, deltaMode, ctrlKey }: WheelEvent): number {
  const pixels = Math.abs(deltaY) * (deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : 40);
  // A pinch on a touchpad arrives as small steps with Control.
  const notches = ctrlKey
    ? Math.min(pixels / 5, 5)
    : Math.max(Math.min(pixels / 40, 1), Math.floor(pixels / 100));
  return Math.sign(deltaY) * notches;
}

function listen(canvas: HTMLElement, act: (action: Action) => void, signal: AbortSignal): void {
  const pressed = new Map<number, Position>();
  const on = <Type extends keyof HTMLElementEventMap>(
    type: Type,
    handle: (event: HTMLElementEventMap[Type]) => void,
  ): void => canvas.addEventListener(type, handle, { signal, passive: false });

  function pixelOf({ clientX, clientY }: MouseEvent): Position {
    const { left, top } = canvas.getBoundingClientRect();
    return { x: clientX - left, y: clientY - top };
  }

  const pointerOf = (event: PointerEvent): Pointer => ({
    pixel: pixelOf(event),
    reach: event.pointerType === 'touch' ? REACH.finger : REACH.mouse,
    isMiddleButton: event.button === MIDDLE_BUTTON,
    shift: event.shiftKey,
    alt: event.altKey,
    meta: event.metaKey || event.ctrlKey,
  });

  on('pointerdown', (event) => {
    if (event.button > MIDDLE_BUTTON) return;
    // This makes a field that is being typed in commit first.
    canvas.focus({ preventScroll: true, focusVisible: false });
    canvas.setPointerCapture(event.pointerId);
    pressed.set(event.pointerId, pixelOf(event));
    act(pressed.size === 1 ? pointerDown(pointerOf(event)) : cancelGesture);
  });
  on('pointermove', (event) => {
    const [from, to] = [pressed.get(event.pointerId), pixelOf(event)];
    const other = [...pressed].find(([id]) => id !== event.pointerId)?.[1];
    if (from) pressed.set(event.pointerId, to);
    if (!other) return act(pointerMove(pointerOf(event)));
    if (!from || pressed.size > 2) return;
    act(panBy(minus(midpoint(to, other), midpoint(from, other))));
    act(zoomBy(Math.max(1, distance(to, other)) / Math.max(1, distance(from, other)), midpoint(to, other)));
  });
  on('pointerup', (event) => pressed.delete(event.pointerId) && act(pointerUp(pointerOf(event))));
  // Also follows `pointercancel`, and a context menu that takes the release.
  on('lostpointercapture', (event) => pressed.delete(event.pointerId) && act(cancelGesture));
  on('pointerleave', () => act(pointerLeave));
  on('mousedown', (event) => event.button === MIDDLE_BUTTON && event.preventDefault());
  on('wheel', (event) => {
    event.preventDefault();
    act(zoomBy((1 + ZOOM.wheelStep) ** -notchesOf(event), pixelOf(event)));
  });
}

/** Turns the canvas's size, pointers and wheel into actions. Two fingers pan and zoom. */
export function useCanvasInput(ref: RefObject<HTMLElement | null>): void {
  const act = useAct();
  useEffect(() => {
    const canvas = ref.current!;
    const listening = new AbortController();
    listen(canvas, act, listening.signal);
    const observer = new ResizeObserver(([{ contentRect }]) => {
      if (contentRect.width > 0 && contentRect.height > 0)
        act(resizeCanvas(contentRect.width, contentRect.height));
    });
    observer.observe(canvas);
    return () => {
      listening.abort();
      observer.disconnect();
      act(cancelGesture);
    };
  }, [ref, act]);
}
