import { kindOf, type Shape } from '../model/replica/drawing';
import { flatten } from '../model/replica/outline';
import type { Breach, Rule } from '../model/replica/rules';

/** The exports of `wasm/polygon`. */
export interface PolygonModule {
  memory: WebAssembly.Memory;
  reserveInput(shapeCount: number, pointCount: number): number;
  findBreaches(shapeCount: number, pointCount: number): number;
  breachesAddress(): number;
  /** 1 if c lies to the left of the line from a to b, -1 if to the right, and 0 if exactly on it. */
  orientation(ax: number, ay: number, bx: number, by: number, cx: number, cy: number): number;
}

export type CheckedShape = Pick<Shape, 'id' | 'element' | 'points'>;

const ROLES = { solid: 1, mustBeSimple: 2, limiter: 4 };
const RULES: Rule[] = ['overlap', 'insideLimiter', 'selfIntersection'];

function roleOf(shape: CheckedShape): number {
  const kind = kindOf(shape);
  if (kind === 'parallelogram') return ROLES.solid;
  const mustBeSimple = kind === 'polygon' && shape.points.length >= 4;
  return (mustBeSimple ? ROLES.mustBeSimple : 0) | (shape.element === 'limiter' ? ROLES.limiter : 0);
}

/** Every breach of the three rules, with curved edges followed. Shapes that only touch do not overlap. */
export function findBreaches(wasm: PolygonModule, shapes: readonly CheckedShape[]): Breach[] {
  const outlines = shapes.map(({ points }) => flatten(points));
  const pointCount = outlines.reduce((sum, { length }) => sum + length, 0);
  // Reserving may grow the memory, which detaches its old buffer.
  const address = wasm.reserveInput(shapes.length, pointCount);
  const coordinates = new Float64Array(wasm.memory.buffer, address, 2 * pointCount);
  const headers = new Int32Array(wasm.memory.buffer, address + coordinates.byteLength, 2 * shapes.length);
  let filled = 0;
  outlines.forEach((outline, index) => {
    headers[2 * index] = outline.length;
    headers[2 * index + 1] = roleOf(shapes[index]);
    for (const { x, y } of outline) {
      coordinates[filled++] = x;
      coordinates[filled++] = y;
    }
  });

  const count = wasm.findBreaches(shapes.length, pointCount);
  const found = new Int32Array(wasm.memory.buffer, wasm.breachesAddress(), 3 * count);
  return Array.from({ length: count }, (_, index) => {
    const [first, second] = [shapes[found[3 * index + 1]], shapes[found[3 * index + 2]]];
    return { rule: RULES[found[3 * index]], shapeIds: first === second ? [first.id] : [first.id, second.id] };
  });
}
