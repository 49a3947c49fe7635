import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { eachLine, evenlySpaced, joinLines, MAX_LEVELS, type Grid } from '../model/geometry/polylines';
import { loadInlineContourer } from './contourInline';

const contourer = await loadInlineContourer();

function sample(f: (x: number, y: number) => number, x: ArrayLike<number>, y = x): Grid {
  const values = Float32Array.from({ length: x.length * y.length }, (_, node) =>
    f(x[node % x.length], y[Math.floor(node / x.length)]),
  );
  return { values, x, y };
}

const pointsOf = (line: Float32Array) =>
  Array.from({ length: line.length / 2 }, (_, i) => [line[2 * i], line[2 * i + 1]]);

function signedArea(line: Float32Array) {
  let twice = 0;
  for (let i = 2; i < line.length; i += 2) twice += line[i - 2] * line[i + 1] - line[i] * line[i - 1];
  return twice / 2;
}

describe('isolines', () => {
  test('a paraboloid gives one closed, anticlockwise circle a level', () => {
    const grid = sample((x, y) => -(x * x + y * y), evenlySpaced(-1, 1, 101), evenlySpaced(-1.1, 1.1, 77));
    const radii = [0.9, 0.6, 0.3];
    const result = contourer.isolines(
      grid,
      radii.map((radius) => -(radius ** 2)),
    );
    expect([...result.levelIndices]).toEqual([0, 1, 2]);
    eachLine(result).forEach((line, level) => {
      const points = pointsOf(line);
      expect(points.at(-1)).toEqual(points[0]);
      // Linear interpolation misplaces a point by at most h²/8r = 3.5e-4.
      for (const [x, y] of points) expect(Math.abs(Math.hypot(x, y) - radii[level])).toBeLessThan(4e-4);
      expect(signedArea(line) / (Math.PI * radii[level] ** 2)).toBeCloseTo(1, 2);
    });
  });

  test('a plane gives a straight line from rim to rim, on uneven axes too', () => {
    const grid = sample((x, y) => x + 2 * y, [0, 0.1, 0.5, 0.6, 2], [0, 0.3, 0.4, 3]);
    const [line, ...others] = eachLine(contourer.isolines(grid, [1.5])).map(pointsOf);
    expect(others).toEqual([]);
    expect([line[0], line.at(-1)]).toEqual([
      [0, 0.75],
      [1.5, 0],
    ]);
    for (const [x, y] of line) expect(x + 2 * y).toBeCloseTo(1.5, 6);
  });

  test.each([0.01, -0.01])('the branches of xy = %f keep to their own quadrants', (level) => {
    // The saddle lies off the cell's centre, where the mean of the corners decides one of these wrongly.
    for (const flip of [1, -1]) {
      const grid = sample((x, y) => flip * x * y, [-0.2, 0.8]);
      const lines = eachLine(contourer.isolines(grid, [level])).map(pointsOf);
      expect(lines).toHaveLength(2);
      for (const [from, to] of lines) expect(from.map(Math.sign)).toEqual(to.map(Math.sign));
    }
  });

  test.each([NaN, Infinity, -Infinity])('a value of %f opens a loop', (missing) => {
    const grid = sample((x, y) => (x === 0.5 && y === 0 ? missing : x * x + y * y), evenlySpaced(-1, 1, 17));
    const [line, ...others] = eachLine(contourer.isolines(grid, [0.26])).map(pointsOf);
    expect(others).toEqual([]);
    expect([line[0][1], line.at(-1)![1]]).toEqual([-0.125, 0.125]);
  });

  test('a level that passes through nodes repeats no point, and a lone peak at the level gives no line', () => {
    const diamond = sample((x, y) => -Math.abs(x) - Math.abs(y), evenlySpaced(-3, 3, 7));
    const result = contourer.isolines(diamond, [-2, 0]);
    expect([...result.starts]).toEqual([0, 9]);
    expect(signedArea(result.positions)).toBe(8);
  });

  const roughGrids = fc
    .tuple(fc.integer({ min: 2, max: 40 }), fc.integer({ min: 2, max: 12 }))
    .chain(([columns, rows]) =>
      fc
        .array(fc.oneof({ weight: 15, arbitrary: fc.integer({ min: -9, max: 9 }) }, fc.constant(NaN)), {
          minLength: columns * rows,
          maxLength: columns * rows,
        })
        .map((values) => ({
          values: Float32Array.from(values),
          x: evenlySpaced(0, columns - 1, columns).map(Math.round),
          y: evenlySpaced(0, rows - 1, rows).map(Math.round),
        })),
    );
  const levelSets = fc
    .uniqueArray(fc.integer({ min: -10, max: 9 }), { maxLength: 8 })
    .map((levels) => levels.sort((a, b) => a - b).map((level) => level + 0.5));

  test('on rough data with gaps, lines cross every edge that they should, once, and end only at holes', () => {
    fc.assert(
      fc.property(roughGrids, levelSets, (grid, levels) => {
        const [columns, rows] = [grid.x.length, grid.y.length];
        const at = (i: number, j: number) =>
          i < 0 || i >= columns ? NaN : (grid.values[j * columns + i] ?? NaN);
        const whole = (i: number, j: number) =>
          !Number.isNaN(at(i, j) + at(i + 1, j) + at(i, j + 1) + at(i + 1, j + 1));
        const key = (level: number, x: number, y: number) => `${level} ${Math.fround(x)} ${Math.fround(y)}`;

        const crossings: string[] = [];
        const rimCrossings: string[] = [];
        for (const level of levels) {
          for (let node = 0; node < columns * rows; node++) {
            const [i, j] = [node % columns, Math.floor(node / columns)];
            for (const [di, dj] of [
              [1, 0],
              [0, 1],
            ]) {
              const t = (level - at(i, j)) / (at(i + di, j + dj) - at(i, j));
              const cells = Number(whole(i, j)) + Number(whole(i - dj, j - di));
              if (!(t > 0 && t < 1) || cells === 0) continue;
              crossings.push(key(level, i + t * di, j + t * dj));
              if (cells === 1) rimCrossings.push(crossings.at(-1)!);
            }
          }
        }

        const result = contourer.isolines(grid, levels);
        const visited: string[] = [];
        const ends: string[] = [];
        let longestStep = 0;
        eachLine(result).forEach((line, index) => {
          const keys = pointsOf(line).map(([x, y]) => key(levels[result.levelIndices[index]], x, y));
          if (keys[0] === keys.at(-1)) keys.pop();
          else ends.push(keys[0], keys.at(-1)!);
          visited.push(...keys);
          for (let i = 2; i < line.length; i++)
            longestStep = Math.max(longestStep, Math.abs(line[i] - line[i - 2]));
        });
        expect(visited.sort()).toEqual(crossings.sort());
        expect(ends.sort()).toEqual(rimCrossings.sort());
        expect(longestStep).toBeLessThanOrEqual(1);
      }),
      { seed: 1, numRuns: 300 },
    );
  });

  test('the most levels allowed each get their line', () => {
    const levels = Array.from({ length: MAX_LEVELS }, (_, i) => i + 0.5);
    const result = contourer.isolines(
      sample((x) => x, [0, MAX_LEVELS]),
      levels,
    );
    expect(eachLine(result).map((line) => line[0])).toEqual(levels);
  });

  test('bad arguments are refused by name', () => {
    const grid = sample((x) => x, [0, 1]);
    expect(() => contourer.isolines(grid, [1, 0])).toThrow('level 1 is 0');
    expect(() => contourer.isolines(grid, [NaN])).toThrow('level 0 is NaN');
    expect(() => contourer.isolines(grid, new Float32Array(255))).toThrow('At most 254 levels');
    expect(() => contourer.isolines({ ...grid, x: [0, 1, 2] }, [0])).toThrow('3 × 2 cannot hold 4 values');
    expect(() => contourer.refine(grid, 2)).toThrow('needs 3 nodes');
  });
});

test('refining reproduces any quadratic, up to the rim', () => {
  const coefficients = fc.array(fc.double({ min: -1, max: 1, noNaN: true }), { minLength: 6, maxLength: 6 });
  const nodes = fc.integer({ min: 3, max: 20 });
  fc.assert(
    fc.property(coefficients, nodes, nodes, fc.integer({ min: 1, max: 5 }), (c, columns, rows, factor) => {
      const f = (x: number, y: number) =>
        c[0] + c[1] * x + c[2] * y + c[3] * x * x + c[4] * x * y + c[5] * y * y;
      const fine = contourer.refine(
        sample(f, evenlySpaced(-1, 1, columns), evenlySpaced(0, 1, rows)),
        factor,
      );
      expect([fine.x.length, fine.y.length]).toEqual([(columns - 1) * factor + 1, (rows - 1) * factor + 1]);
      const exact = sample(f, fine.x, fine.y).values;
      // A few roundings of 32-bit values up to 6.
      expect(Math.max(...fine.values.map((value, i) => Math.abs(value - exact[i])))).toBeLessThan(5e-6);
    }),
    { seed: 2 },
  );
});

describe('band pixels', () => {
  const bandsOf = (grid: Grid, levels: number[]) => {
    const regions = contourer.regions(grid, levels);
    const rings = eachLine(regions);
    return levels.map((_, level) => ({
      rings: joinLines(rings.filter((_, i) => regions.levelIndices[i] === level)),
      colour: [level, 100, 200],
    }));
  };

  test('each pixel of any plane has the band of the value at its centre', () => {
    const slope = fc.double({ min: -1, max: 1, noNaN: true });
    const side = fc.integer({ min: 1, max: 40 });
    const levels = [-100, -7.3, -2.1, 0.4, 1.7, 9.2];
    fc.assert(
      fc.property(slope, slope, side, side, fc.constantFrom(1, 1.5, 2), (a, b, width, height, scale) => {
        const f = (x: number, y: number) => a * (x - 15) + b * (y - 15);
        const box = { left: 3, top: 5, width, height, scale };
        const pixels = contourer.bandPixels(bandsOf(sample(f, evenlySpaced(0, 50, 11)), levels), box)!;
        const wrong = Array.from({ length: width * height }, (_, i) => i).filter((i) => {
          const value = f((3.5 + (i % width)) / scale, (5.5 + Math.floor(i / width)) / scale);
          const band = levels.findLastIndex((level) => value >= level);
          const isOnEdge = levels.some((level) => Math.abs(value - level) < 1e-3);
          return !isOnEdge && pixels.subarray(4 * i, 4 * i + 4).join() !== `${band},100,200,255`;
        });
        expect(wrong).toEqual([]);
      }),
      { seed: 3 },
    );
  });

  test('a hole in a band shows the one below, and a missing value or the rim leaves no picture', () => {
    const crater = (x: number, y: number) => -Math.abs(Math.hypot(x - 10, y - 10) - 5);
    const grid = sample(crater, evenlySpaced(0, 20, 21));
    const box = { left: 0, top: 0, width: 20, height: 20, scale: 1 };
    const pixels = contourer.bandPixels(bandsOf(grid, [-100, -2]), box)!;
    expect([0, 5, 10, 15, 19].map((x) => pixels[4 * (10 * 20 + x)])).toEqual([0, 1, 0, 1, 0]);
    expect(contourer.bandPixels(bandsOf(grid, [-100, -2]), { ...box, width: 21 })).toBeNull();
    grid.values[3 * 21 + 17] = NaN;
    expect(contourer.bandPixels(bandsOf(grid, [-100, -2]), box)).toBeNull();
  });
});
