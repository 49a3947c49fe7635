import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { describeWithShared, sharedPath } from '../../../tests/support/shared';
import { distanceToCurve } from '../geometry/curves';
import { anchor, EMPTY_DRAWING, metadataNumber, newShape } from './drawing';
import { exportDrawing, importDrawing, readDrawing } from './file';
import { flatten, signedArea } from './outline';
import { DEFAULT_PLASMA_SHAPE, plasmaOutline } from './plasmaShape';

const points = (...pairs: number[][]) => pairs.map(([x, y]) => anchor({ x, y }));
const control = (x: number, y: number) => ({ x, y, isCurveControl: true });
const TRIANGLE = points([0, 0], [100, 0], [0, 100]);
const fileOf = (...shapes: unknown[]) => ({ version: '1.0.0', shapes });

test.each([
  [1, 287.803, 277.197],
  [0, 308.514, 297.907],
  [2, 302.448, 291.841],
])('the default plasma outline at severity %d has the check values of the format', (severity, r45, r315) => {
  const outline = plasmaOutline({
    ...DEFAULT_PLASMA_SHAPE,
    upperXPointSeverity: severity,
    lowerXPointSeverity: severity,
  });
  expect(outline).toHaveLength(201);
  const rounded = [0, 25, 50, 150, 175].map((i) => [+outline[i].x.toFixed(3), +outline[i].y.toFixed(3)]);
  expect(rounded).toEqual([
    [350, 250],
    [r45, 335.888],
    [230, 370],
    [200, 120],
    [r315, 159.112],
  ]);
});

describe('a curved edge', () => {
  test('adds two thirds of base times height to the area, also where it closes the polygon', () => {
    const square = [...points([0, 0], [100, 0], [100, 100], [0, 100]), control(-30, 50)];
    // Chords within 0.01 mm of a 120 mm arc lose under 1 mm².
    expect(Math.abs(signedArea(flatten(square)) - (10_000 + (2 / 3) * 100 * 30))).toBeLessThan(1);
  });

  test('is flattened to within the tolerance of its Bézier form', () => {
    const coordinate = fc.integer({ min: -3000, max: 3000 });
    const pair = fc.tuple(coordinate, coordinate);
    fc.assert(
      fc.property(pair, pair, pair, fc.integer({ min: 0, max: 1000 }), (a, m, b, step) => {
        const t = step / 1000;
        const [x, y] = [0, 1].map(
          (i) => (1 - t) ** 2 * a[i] + 2 * t * (1 - t) * (2 * m[i] - (a[i] + b[i]) / 2) + t ** 2 * b[i],
        );
        const flat = flatten([...points(a), control(...m), ...points(b)], 0.05);
        expect(
          distanceToCurve(
            [x, y],
            flat.map((p) => [p.x, p.y]),
          ),
        ).toBeLessThanOrEqual(0.05 + 1e-9);
      }),
      { seed: 8 },
    );
  });
});

test.each([
  ['1.2e-3', 0.0012],
  [' −5 ', -5],
  ['0,002', 0.002],
  ['1,5', 1.5],
  ['1,200', NaN],
  ['5 kA', NaN],
  ['1e999', NaN],
])('the text %j is the number %d', (text, value) =>
  expect(metadataNumber({ metadata: { resistance: text } }, 'resistance')).toBe(value),
);

describe('a replica file', () => {
  test('keeps physics and unknown keys at every level', () => {
    const file = {
      version: '1.0.0',
      exportedAt: '2026-01-01T00:00:00.000Z',
      author: { lab: 'A' },
      physics: { origin: 'x' },
      plasmaShape: { ...DEFAULT_PLASMA_SHAPE, squareness: 0.1 },
      shapes: [
        {
          element: 'loop',
          id: 'theirs',
          physics: [1, null],
          points: [{ x: 1, y: 2, isCurveControl: false, note: 'n' }],
          metadata: { name: 'L', channel: 7 },
        },
      ],
    };
    const drawing = importDrawing(file);
    expect(drawing.shapes[0].id).toMatch(/^[A-Z0-9]{8}$/);
    expect(exportDrawing(drawing, new Date(file.exportedAt))).toStrictEqual(file);
  });

  test('of a plain drawing has only the keys of the format', () => {
    const file = exportDrawing({ ...EMPTY_DRAWING, shapes: [newShape('limiter', TRIANGLE)] });
    expect(Object.keys(file)).toEqual(['version', 'exportedAt', 'shapes', 'plasmaShape']);
    expect(file.shapes).toStrictEqual([{ element: 'limiter', points: TRIANGLE, metadata: null }]);
  });

  test('may leave out flags, metadata and the plasma, and write elements and coordinates loosely', () => {
    const { shapes, plasmaShape } = importDrawing(
      fileOf({ element: ' Loop', points: [{ x: '1.5', y: -2 }] }),
    );
    expect(shapes[0]).toMatchObject({ points: points([1.5, -2]), metadata: { name: '' } });
    expect(plasmaShape).toEqual(DEFAULT_PLASMA_SHAPE);
  });

  const limiter = { element: 'limiter', points: TRIANGLE };
  test.each([
    ['{"shapes": [', 'not valid JSON: line 1'],
    ['[]', 'It is not a replica'],
    [{ steps: [] }, 'shapes is missing'],
    [{ coils: [], limiter: [] }, 'It is a machine file, not a drawing'],
    [{ version: '2.0.0', shapes: 1 }, 'newer format version "2.0.0"'],
    [{ version: '1.1.0', shapes: [] }, 'newer format version "1.1.0"'],
    [fileOf({ element: 'divertor', points: [] }), /shapes\[0\].element must be one of .* but is "divertor"/],
    [fileOf({ element: 'loop', points: [{ x: 'abc', y: 0 }] }), 'shapes[0].points[0].x must be a number'],
    [fileOf({ element: 'loop', points: [{ x: 1e30, y: 0 }] }), 'x must be from -1000000 to 1000000'],
    [fileOf({ element: 'coil', points: TRIANGLE }), 'must hold 4 for a coil, but holds 3'],
    [fileOf({ element: 'coil', points: [...TRIANGLE, ...points([100, 100])] }), 'go round a parallelogram'],
    [fileOf({ element: 'vessel', points: TRIANGLE.slice(1) }), 'at least 3 corners'],
    [fileOf({ element: 'vessel', points: [control(1, 1), ...TRIANGLE] }), 'must not begin with a curve'],
    [fileOf({ element: 'vessel', points: [...TRIANGLE, control(1, 1), control(2, 2)] }), 'at 3 and 4'],
    [fileOf(limiter, limiter), 'more than one limiter'],
    [{ shapes: [], plasmaShape: { a: null } }, 'plasmaShape.a must be a number, but is null'],
    [fileOf({ points: Array(2001).fill(control(0, 0)) }), 'at most 2,000 curves'],
    [{ shapes: Array(10_001).fill(0) }, 'at most 10,000 shapes'],
  ])('is refused with its cause (%#)', (file, message) => {
    expect(() => readDrawing(typeof file === 'string' ? file : JSON.stringify(file))).toThrow(message);
  });

  test('with any one value replaced is read or refused, and never crashes the reader', () => {
    const text = JSON.stringify(exportDrawing({ ...EMPTY_DRAWING, shapes: [newShape('vessel', TRIANGLE)] }));
    fc.assert(
      fc.property(fc.nat(35), fc.jsonValue({ maxDepth: 2 }), (place, value) => {
        let seen = 0;
        const damaged = JSON.parse(text, (_, original) => (seen++ === place ? value : original));
        try {
          importDrawing(exportDrawing(importDrawing(damaged)));
        } catch (error) {
          expect((error as Error).name).toBe('InputError');
        }
      }),
      { seed: 8, numRuns: 500 },
    );
  });
});

describeWithShared('a file of all eight elements from another builder', () => {
  test('is read upright with its numbers, and written back byte for byte', () => {
    const bytes = readFileSync(sharedPath('files/replicas/all-elements.json'));
    const drawing = readDrawing(bytes);
    const [, vessel, upper, lower, , plate] = drawing.shapes;
    expect([upper.points[0].y, lower.points[0].y]).toEqual([380, 120]);
    expect(metadataNumber(vessel, 'resistivity')).toBe(7.4e-7);
    expect([upper, lower, plate].map((shape) => metadataNumber(shape, 'resistance'))).toEqual([
      0.0012, 0, 0.002,
    ]);
    const exportedAt = new Date(JSON.parse(String(bytes)).exportedAt);
    expect(JSON.stringify(exportDrawing(drawing, exportedAt))).toBe(String(bytes).trim());
  });
});
