// SVG path data. The functions take millimetres or pixels alike.
import type { Position, ShapePoint } from '../../../../model/replica/drawing';
import { bezierPoint } from '../../../../model/replica/outline';
import { directionOf, distance, minus, plus, towards } from '../geometry/vectors';

const pair = ({ x, y }: Position): string => `${x} ${y}`;

export const linePath = (positions: readonly Position[]): string =>
  positions.length > 0 ? `M${positions.map(pair).join('L')}` : '';

export function outlinePath(points: readonly ShapePoint[]): string {
  const edges = points.map((point, index) => {
    if (index === 0) return `M${pair(point)}`;
    const [previous, next] = [points[index - 1], points[(index + 1) % points.length]];
    if (point.isCurveControl) return `Q${pair(bezierPoint(previous, point, next))} ${pair(next)}`;
    return previous.isCurveControl ? '' : `L${pair(point)}`;
  });
  return `${edges.join('')}Z`;
}

export function arrowPath(tail: Position, head: Position, longestBarb: number): string {
  const length = Math.min(longestBarb, distance(tail, head) / 2);
  const barb = (degrees: number): Position =>
    plus(head, towards(directionOf(minus(tail, head)) + degrees, length));
  return linePath([tail, head]) + linePath([barb(-25), head, barb(25)]);
}

export const circlePath = ({ x, y }: Position, radius: number): string =>
  `M${x - radius} ${y}a${radius} ${radius} 0 1 0 ${2 * radius} 0a${radius} ${radius} 0 1 0 ${-2 * radius} 0Z`;

export const squarePath = ({ x, y }: Position, half: number): string =>
  `M${x - half} ${y - half}h${2 * half}v${2 * half}h${-2 * half}Z`;

export const boxPath = (a: Position, b: Position): string => `M${pair(a)}H${b.x}V${b.y}H${a.x}Z`;
