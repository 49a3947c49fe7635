import type { Position } from '../../../../model/replica/drawing';
import type { Bounds } from '../../../../model/replica/outline';
import type { CanvasView } from '../../../../model/replica/view';
import { centreOf, sizeOf } from './measure';
import { tidy } from './vectors';

export interface Camera {
  /** The millimetres in the middle of the canvas. */
  centre: Position;
  /** Pixels per millimetre. */
  zoom: number;
  /** Of the canvas [px]. */
  width: number;
  height: number;
}

export const ZOOM = { least: 0.1, most: 15, wheelStep: 0.05, buttonFactor: 1.25 };
/** Round a fitted drawing, for the axis labels and the handles [px]. */
export const FIT_MARGIN = 44;

export function toPixel({ centre, zoom, width, height }: Camera, { x, y }: Position): Position {
  return { x: width / 2 + (x - centre.x) * zoom, y: height / 2 - (y - centre.y) * zoom };
}

export function toMillimetres({ centre, zoom, width, height }: Camera, { x, y }: Position): Position {
  return { x: centre.x + (x - width / 2) / zoom, y: centre.y - (y - height / 2) / zoom };
}

export function viewOf(camera: Camera): CanvasView {
  const { width, height } = camera;
  const { x: left, y: top } = toMillimetres(camera, { x: 0, y: 0 });
  const { x: right, y: bottom } = toMillimetres(camera, { x: width, y: height });
  return { left, right, bottom, top, width, height };
}

/** Moves the view so that a position shows at a pixel. */
export function pinned(camera: Camera, position: Position, pixel: Position): Camera {
  const there = toMillimetres(camera, pixel);
  const { x, y } = camera.centre;
  return { ...camera, centre: { x: x + position.x - there.x, y: y + position.y - there.y } };
}

export function fitted(camera: Camera, box: Bounds): Camera {
  const size = sizeOf(box);
  const room = (pixels: number): number => Math.max(pixels / 2, pixels - 2 * FIT_MARGIN, 1);
  const zoom = Math.min(ZOOM.most, room(camera.width) / size.x, room(camera.height) / size.y);
  return { ...camera, centre: centreOf(box), zoom };
}

/** The least of 1, 5, 10, 50 and so on that is no less than a length. */
export function roundLengthAbove(length: number): number {
  const decade = 10 ** Math.floor(Math.log10(length));
  return decade * [1, 5, 10].find((factor) => decade * factor >= length * (1 - 1e-9))!;
}

/** Rounds to the coarsest round length that a pixel still resolves, so that clicks give tidy numbers. */
export function snapped({ zoom }: Camera, { x, y }: Position): Position {
  const step = roundLengthAbove(0.25 / zoom);
  return tidy({ x: Math.round(x / step) * step, y: Math.round(y / step) * step });
}
