// The views that gestures lead to. They work in pixels, so logarithmic axes need nothing of their own.
import type { Point } from '../model/geometry/curves';
import type { PlotArea, PlotView, Range } from './description';
import { isUsableRange, scalesOf } from './scale';

/** What lies between two corners; null past the deepest or widest zoom that numbers allow. */
export function viewBetween(area: PlotArea, from: Point, to: Point): Required<PlotView> | null {
  const scales = scalesOf(area);
  const sorted = ([a, b]: number[]): Range => (a < b ? [a, b] : [b, a]);
  const x = sorted([from[0], to[0]].map(scales.x.toValue));
  const y = sorted([from[1], to[1]].map(scales.y.toValue));
  return isUsableRange(x, area.logX) && isUsableRange(y, area.logY) ? { x, y } : null;
}

/** With the picture moved by this many pixels. */
export function panned(area: PlotArea, [right, down]: Point): Required<PlotView> | null {
  const [left, top] = [area.left - right, area.top - down];
  return viewBetween(area, [left, top], [left + area.width, top + area.height]);
}

/** With the picture magnified about a pixel, by a factor for each axis. */
export function magnified(area: PlotArea, [x, y]: Point, [wider, taller]: Point): Required<PlotView> | null {
  const corner = (cornerX: number, cornerY: number): Point => [
    x + (cornerX - x) / wider,
    y + (cornerY - y) / taller,
  ];
  return viewBetween(
    area,
    corner(area.left, area.top),
    corner(area.left + area.width, area.top + area.height),
  );
}

/** With the picture moved and magnified so that it follows two fingers from one pair of pixels to another. */
export function pinched(
  area: PlotArea,
  from: Point[],
  to: Point[],
  zoomsY: boolean,
): Required<PlotView> | null {
  const middle = ([a, b]: Point[]): Point => [(a[0] + b[0]) / 2, (a[1] + b[1]) / 2];
  const spread = ([a, b]: Point[]): number => Math.hypot(a[0] - b[0], a[1] - b[1]);
  const [[fromX, fromY], [toX, toY]] = [middle(from), middle(to)];
  const factor = spread(to) / spread(from);
  const moved = panned(area, [toX - fromX, toY - fromY]);
  return moved && magnified({ ...area, ...moved }, [toX, toY], [factor, zoomsY ? factor : 1]);
}

/** By how much a turn of the wheel magnifies. A pinch on a touchpad reports far smaller steps than a wheel. */
export function wheelFactor({ deltaY, deltaMode, DOM_DELTA_PIXEL }: WheelEvent): number {
  const pixels = deltaY * (deltaMode === DOM_DELTA_PIXEL ? 1 : 30);
  return Math.exp(-Math.sign(pixels) * Math.min(0.3, Math.abs(pixels) / 100));
}
