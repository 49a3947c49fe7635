import { withSettings } from '../../src/design/replica/physics';
import { shapeFilling } from '../../src/design/replica/plasma';
import { outlineOf } from '../../src/design/replica/shapes';
import { anchor, newShape, type Drawing, type Shape } from '../../src/model/replica/drawing';

/** Numbers between two bounds, the same for the same seed. */
export function seeded(seed: number) {
  let state = Math.imul(seed + 1, 0x9e3779b1);
  return (low = 0, high = 1) => {
    state = (state + 0x6d2b79f5) | 0;
    let bits = Math.imul(state ^ (state >>> 15), state | 1);
    bits ^= bits + Math.imul(bits ^ (bits >>> 7), bits | 61);
    return low + ((high - low) * ((bits ^ (bits >>> 14)) >>> 0)) / 2 ** 32;
  };
}

// prettier-ignore
export const box = (x: number, y: number, width: number, height: number, slant = 0) => [
  { x: x - width / 2 - slant, y: y - height / 2 }, { x: x + width / 2 - slant, y: y - height / 2 },
  { x: x + width / 2 + slant, y: y + height / 2 }, { x: x - width / 2 + slant, y: y + height / 2 },
];

/** A tokamak as someone might sketch it: of any size, off the midplane, and a little lopsided. */
export function sketchedMachine(seed: number, majorRadius?: number) {
  const random = seeded(seed);
  const R = majorRadius ?? 200 * 32 ** random();
  const a = R / random(1.7, 4.5);
  const Z = random() < 0.5 ? 0 : random(-1, 1) * R;
  const tall = random(1, 1.9);
  const outline = (element: 'vessel' | 'limiter', size: number, isRound: boolean): Shape => {
    const [width, height] = [size * a, size * a + (tall - 1) * a];
    if (!isRound) return newShape(element, box(R, Z, 2 * width, 2 * height));
    const [bottomLeft, , , topLeft] = box(R, Z, 2 * width, 2 * height).map(anchor);
    const tip = (side: number) => anchor({ x: R + 0.1 * width, y: Z + side * height });
    const bulge = { x: R + width, y: Z, isCurveControl: true };
    return { ...newShape(element, []), points: [bottomLeft, tip(-1), bulge, tip(1), topLeft] };
  };
  const isRound = random() < 0.5;
  const limiter = outline('limiter', 1, isRound);
  const coil = (name: string, x: number, y: number) => {
    const [size, slant] = [a * random(0.12, 0.25), random() < 0.3 ? 0.03 * a : 0];
    const corners = box(
      R + a * (x + random(-0.05, 0.05)),
      Z + a * (y + random(-0.05, 0.05)),
      size,
      size,
      slant,
    );
    return newShape('coil', corners, { name, turns: Math.round(random(4, 200)) * Math.sign(random(-1, 4)) });
  };
  const pair = (name: string, x: number, y: number) => [coil(`${name}U`, x, y), coil(`${name}L`, x, -y)];
  const hasSolenoid = random() < 0.6;
  const inner = (R - 1.25 * a) * 0.6;
  const shapes = [
    outline('vessel', random(1.08, 1.2), isRound),
    limiter,
    ...pair('PF1', -0.5, tall + 0.5),
    ...pair('PF2', 0.9, tall + 0.45),
    ...pair('PF3', 1.55, 0.5 * tall),
    ...(hasSolenoid
      ? [newShape('coil', box(inner, Z, inner / 4, 2.6 * tall * a), { name: 'CS', turns: 300 })]
      : []),
  ];
  const filling = shapeFilling(outlineOf(limiter));
  const isDiverted = tall > 1.45 && random() < 0.7;
  const diverted = {
    ...filling,
    R,
    a: 0.88 * filling.a,
    lowerElongation: Math.min(1.7, tall),
    lowerTriangularity: 0.35,
    lowerXPointSeverity: 1.5,
  };
  const drawing: Drawing = { shapes, plasmaShape: isDiverted ? diverted : filling };
  const reversed = random() < 0.3 ? { toroidalField: -random(0.5, 1.5) * (R / 1000) ** 0.7 } : {};
  return { drawing: withSettings(drawing, reversed), hasSolenoid, isDiverted };
}
