import type { Point } from '../model/geometry/curves';
import { distance } from '../model/geometry/outline';
import { wheelFactor } from './zoom';

/** Pixels are counted from the element's top left. */
export interface GestureListeners {
  /** What lay at `from` is to lie at `to`, magnified by `factor`. */
  onMove(from: Point, to: Point, factor: number): void;
  onPoint(pixel: Point | null): void;
  onReset(): void;
}

/** A drag pans, the wheel and a pinch zoom, and a double click resets, for as long as the element lasts. */
export function followGestures(element: HTMLElement, { onMove, onPoint, onReset }: GestureListeners): void {
  const pressed = new Map<number, Point>();
  const pixelOf = ({ clientX, clientY }: MouseEvent): Point => {
    const { left, top } = element.getBoundingClientRect();
    return [clientX - left, clientY - top];
  };
  const grip = (): { middle: Point; span: number } => {
    const [first, second = first] = pressed.values();
    return {
      middle: [(first[0] + second[0]) / 2, (first[1] + second[1]) / 2],
      span: distance(first, second),
    };
  };
  Object.assign(element.style, { touchAction: 'none', cursor: 'crosshair' });

  element.onpointerdown = (event) => {
    if (event.button > 1) return;
    element.setPointerCapture(event.pointerId);
    pressed.set(event.pointerId, pixelOf(event));
    onPoint(pixelOf(event));
  };
  element.onpointermove = (event) => {
    if (!pressed.has(event.pointerId)) return onPoint(pixelOf(event));
    const before = grip();
    pressed.set(event.pointerId, pixelOf(event));
    const after = grip();
    element.style.cursor = 'grabbing';
    onPoint(null);
    onMove(before.middle, after.middle, before.span * after.span > 0 ? after.span / before.span : 1);
  };
  element.onpointerup = element.onpointercancel = ({ pointerId }) => {
    pressed.delete(pointerId);
    element.style.cursor = 'crosshair';
  };
  element.onpointerleave = () => onPoint(null);
  element.ondblclick = onReset;
  element.onwheel = (event) => {
    event.preventDefault();
    onMove(pixelOf(event), pixelOf(event), wheelFactor(event));
    onPoint(pixelOf(event));
  };
}
