import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { shareArea, toGeometry } from '../../tests/support/jsts';
import { newShape, type Position, type Shape } from '../model/replica/drawing';
import { findBreaches } from './polygon';
import { loadInlinePolygonModule } from './polygonInline';

const wasm = await loadInlinePolygonModule();
const at = (...pairs: number[][]) => pairs.map(([x, y]) => ({ x, y }));
const box = (x: number, y: number, w: number, h = w) => at([x, y], [x + w, y], [x + w, y + h], [x, y + h]);
const rulesOf = (...shapes: Shape[]) => findBreaches(wasm, shapes).map(({ rule }) => rule);

/** A small lattice makes touching, collinear and repeated points the usual case. */
const lattice = (size: number) => fc.record({ x: fc.nat(size), y: fc.nat(size) });
const parallelogram = (size: number) =>
  fc
    .tuple(lattice(size), lattice(size), lattice(size))
    .map(([a, b, c]) => [a, b, c, { x: a.x + c.x - b.x, y: a.y + c.y - b.y }]);
const isValid = (points: Position[]) => toGeometry(points).isValid();
/** Mostly concave, in either direction, and with any repeats left in. */
const simplePolygon = (size: number) =>
  fc
    .tuple(fc.array(lattice(size), { minLength: 3, maxLength: 10 }), fc.boolean())
    .map(([points, isReversed]) => {
      const angle = ({ x, y }: Position) => Math.atan2(y - size / 2 - 0.1, x - size / 2 - 0.2);
      return points.toSorted((a, b) => (angle(a) - angle(b)) * (isReversed ? -1 : 1));
    })
    .filter(isValid);

/** Runs a property that names each case's kind, and makes sure that every kind came up often. */
function expectKinds<Case>(cases: fc.Arbitrary<Case>, check: (each: Case) => string, kinds: string[]) {
  const seen: Record<string, number> = {};
  const count = (each: Case) => {
    const kind = check(each);
    seen[kind] = (seen[kind] ?? 0) + 1;
  };
  fc.assert(fc.property(cases, count), { seed: 8, numRuns: 2500 });
  for (const kind of kinds) expect(seen[kind], kind).toBeGreaterThan(40);
}

describe('agrees with jsts', () => {
  test.each([
    ['parallelograms', parallelogram(4).filter(isValid)],
    ['free-form conductors', simplePolygon(4)],
  ])('on the overlap of %s', (_, outline) => {
    expectKinds(
      fc.tuple(outline, outline, lattice(3)),
      ([first, unmoved, shift]) => {
        const second = unmoved.map(({ x, y }) => ({ x: x + shift.x, y: y + shift.y }));
        const [a, b] = [toGeometry(first), toGeometry(second)];
        const overlap = shareArea(a, b);
        expect(rulesOf(newShape('coil', first), newShape('passive', second))).toEqual(
          overlap ? ['overlap'] : [],
        );
        return overlap ? 'overlapping' : a.touches(b) ? 'touching' : 'apart';
      },
      ['overlapping', 'touching', 'apart'],
    );
  });

  test('on every overlapping pair of a crowd', () => {
    const placed = fc
      .tuple(parallelogram(3).filter(isValid), lattice(9))
      .map(([points, by]) => points.map(({ x, y }) => ({ x: x + by.x, y: y + by.y })));
    fc.assert(
      fc.property(fc.array(placed, { minLength: 12, maxLength: 25 }), (outlines) => {
        const shapes = outlines.map((points, i) => ({ ...newShape('coil', points), id: String(i) }));
        const expected = outlines.flatMap((a, i) =>
          outlines.flatMap((b, j) => (i < j && shareArea(toGeometry(a), toGeometry(b)) ? [`${i},${j}`] : [])),
        );
        expect(
          findBreaches(wasm, shapes)
            .map(({ shapeIds }) => String(shapeIds))
            .sort(),
        ).toEqual(expected.sort());
      }),
      { seed: 8, numRuns: 40 },
    );
  });

  const inner = (size: number) => lattice(size).map(({ x, y }) => ({ x: x + 1, y: y + 1 }));
  test.each([
    ['loop', fc.tuple(lattice(6))],
    ['probe', fc.tuple(inner(4), inner(4)).filter(isValid)],
    ['blanket', simplePolygon(2).map((points) => points.map(({ x, y }) => ({ x: x + 2, y: y + 2 })))],
  ] as const)('on whether a limiter contains a %s', (element, outline) => {
    expectKinds(
      fc.tuple(simplePolygon(6), outline as fc.Arbitrary<Position[]>),
      ([limiter, points]) => {
        const [wall, shape] = [toGeometry(limiter), toGeometry(points)];
        const inside = wall.contains(shape);
        expect(rulesOf(newShape(element, points), newShape('limiter', limiter))).toEqual(
          inside ? ['insideLimiter'] : [],
        );
        return inside ? 'inside' : wall.touches(shape) ? 'touching' : 'outside';
      },
      ['inside', 'touching', 'outside'],
    );
  });

  // Tenths are not exact in binary, so points that look collinear are a rounding error to one side.
  test.each([1, 0.1])('on self-intersection, on a lattice of %d', (step) => {
    expectKinds(
      fc.array(lattice(4), { minLength: 4, maxLength: 8 }),
      (corners) => {
        const points = corners.map(({ x, y }) => ({ x: step * (x + 3), y: step * (y + 3) }));
        expect(rulesOf(newShape('vessel', points))).toEqual(isValid(points) ? [] : ['selfIntersection']);
        return String(isValid(points));
      },
      ['true', 'false'],
    );
  });
});

test('the side of a nearly collinear point is that of integer arithmetic, where rounding gets it wrong', () => {
  const coordinate = fc.integer({ min: 1e5, max: 1e9 }).map((n) => n / 70_001);
  let roundedWrong = 0;
  fc.assert(
    fc.property(coordinate, coordinate, coordinate, coordinate, fc.nat(97), (ax, ay, bx, by, step) => {
      const [cx, cy] = [ax + ((bx - ax) * step) / 97, ay + ((by - ay) * step) / 97];
      // Doubles from 1 up are whole multiples of 2⁻⁵².
      const [Ax, Ay, Bx, By, Cx, Cy] = [ax, ay, bx, by, cx, cy].map((value) => BigInt(value * 2 ** 52));
      const exact = Math.sign(Number((Ax - Cx) * (By - Cy) - (Ay - Cy) * (Bx - Cx)));
      expect(wasm.orientation(ax, ay, bx, by, cx, cy)).toBe(exact);
      if (Math.sign((ax - cx) * (by - cy) - (ay - cy) * (bx - cx)) !== exact) roundedWrong++;
    }),
    { seed: 8, numRuns: 3000 },
  );
  expect(roundedWrong).toBeGreaterThan(100);
});

describe('rounding is no breach', () => {
  /** As the builder does it: to a nanometre, at each step. */
  const turned = (points: Position[], steps: [number, number, number][]) =>
    steps.reduce(
      (before, [angle, dx, dy]) =>
        before.map(({ x, y }) => ({
          x: Math.round((x * Math.cos(angle) - y * Math.sin(angle) + dx / 7) * 1e6) / 1e6,
          y: Math.round((x * Math.sin(angle) + y * Math.cos(angle) + dy / 7) * 1e6) / 1e6,
        })),
      points,
    );
  const steps = fc.array(
    fc.tuple(
      fc.nat(628).map((n) => n / 100),
      fc.nat(9000),
      fc.nat(9000),
    ),
    {
      minLength: 1,
      maxLength: 50,
    },
  );

  test.each([
    ['parallelograms', parallelogram(4).filter(isValid)],
    ['free-form conductors', simplePolygon(4)],
  ])('%s that are moved together overlap as they did', (_, outline) => {
    expectKinds(
      fc.tuple(outline, outline, lattice(3), steps),
      ([first, unmoved, shift, moves]) => {
        const second = unmoved.map(({ x, y }) => ({ x: x + shift.x, y: y + shift.y }));
        const [a, b] = [toGeometry(first), toGeometry(second)];
        const rules = rulesOf(
          newShape('coil', turned(first, moves)),
          newShape('coil', turned(second, moves)),
        );
        expect(rules).toEqual(shareArea(a, b) ? ['overlap'] : []);
        return a.touches(b) ? 'touching' : rules.join();
      },
      ['overlap', 'touching'],
    );
  });

  test('sensors on a limiter stay outside it', () => {
    const check = fc.property(steps, (moves) => {
      const shapes = [
        newShape('limiter', turned(box(0, 0, 900), moves)),
        newShape('loop', turned(at([310, 0]), moves)),
        newShape('probe', turned(at([900, 130], [900, 470]), moves)),
      ];
      expect(rulesOf(...shapes)).toEqual([]);
    });
    fc.assert(check, { seed: 8 });
  });

  test('but a micrometre is', () => {
    expect(rulesOf(newShape('coil', box(0, 0, 100)), newShape('coil', box(99.999, 30, 100)))).toEqual([
      'overlap',
    ]);
    expect(rulesOf(newShape('limiter', box(0, 0, 100)), newShape('loop', at([0.001, 30])))).toEqual([
      'insideLimiter',
    ]);
  });
});

describe('a curved edge is followed', () => {
  /** A square of 100 whose right edge passes through (x, 50). */
  const bulging = (element: 'limiter' | 'vessel', x: number): Shape => {
    const square = newShape(element, box(0, 0, 100));
    return { ...square, points: square.points.toSpliced(2, 0, { x, y: 50, isCurveControl: true }) };
  };

  test('by the limiter', () => {
    // At a quarter of the edge the parabola has 3/4 of its bulge, and straight lines would have 1/2.
    expect(rulesOf(bulging('limiter', 140), newShape('loop', at([129.9, 25])))).toEqual(['insideLimiter']);
    expect(rulesOf(bulging('limiter', 140), newShape('loop', at([130.1, 25])))).toEqual([]);
  });

  test('where it crosses its own polygon', () => {
    const notched = (tip: number): Shape => {
      const shape = bulging('vessel', 60);
      return { ...shape, points: [...shape.points, { x: tip, y: 25, isCurveControl: false }] };
    };
    expect(rulesOf(notched(69.9))).toEqual([]);
    expect(rulesOf(notched(70.1))).toEqual(['selfIntersection']);
  });
});

test('identical outlines overlap and contain each other, and flat ones have no area', () => {
  const ell = at([0, 0], [2, 0], [2, 1], [1, 1], [1, 2], [0, 2]);
  expect(rulesOf(newShape('passive', ell), newShape('passive', ell.toReversed()))).toEqual(['overlap']);
  expect(rulesOf(newShape('limiter', ell), newShape('vessel', ell))).toEqual(['insideLimiter']);
  expect(rulesOf(newShape('coil', box(0, 0, 4)), newShape('coil', box(1, 1, 2, 0)))).toEqual([]);
  expect(rulesOf(newShape('vessel', at([0, 0], [1, 1], [2, 2])))).toEqual([]);
  expect(rulesOf()).toEqual([]);
});

test('a pile of coils names every one of them without listing every pair', () => {
  const breaches = findBreaches(
    wasm,
    Array.from({ length: 1000 }, () => newShape('coil', box(0, 0, 10))),
  );
  expect(breaches.length).toBeLessThan(11_000);
  expect(new Set(breaches.flatMap(({ shapeIds }) => shapeIds)).size).toBe(1000);
});
