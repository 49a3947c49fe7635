import fc from 'fast-check';
import { mean, range } from 'es-toolkit';
import { expect, test } from 'vitest';
import { InputError } from '../../model/text/problems';
import { axesOf, countRuns, pointsOf, readScan } from '.';
import { normalQuantile } from './points';
import { sobol } from './sobol';
import { readVariation } from './variationText';

const scanOf = (vary: object[], more = {}) => readScan({ input: {}, vary, ...more });

test("Sobol's point 777 is SciPy's in all 32 dimensions", () => {
  // prettier-ignore
  expect(range(32).map((dimension) => 1024 * sobol(dimension, 778)[777])).toEqual([
    709, 959, 167, 281, 651, 365, 195, 781, 357, 331, 763, 713, 393, 485, 583, 527,
    413, 885, 379, 771, 243, 279, 969, 493, 353, 149, 61, 799, 65, 113, 555, 921,
  ]);
});

test("the normal quantiles are SciPy's", () => {
  const known = {
    1e-5: -4.264890793922825,
    0.025: -1.9599639845400545,
    0.3: -0.5244005127080409,
    0.999: 3.090232306167813,
  };
  for (const [share, value] of Object.entries(known))
    expect(normalQuantile(Number(share))).toBeCloseTo(value, 8);
  expect([0, 0.5, 1].map((share) => normalQuantile(share).toFixed(2))).toEqual(['-4.75', '0.00', '4.75']);
});

test.each(['sobol', 'latin'])(
  '%s puts one sample in each part of each range, whatever the seed',
  (method) => {
    const vary = ['a', 'b', 'c'].map((key) => ({ key, from: 0, to: 64 }));
    const parts = fc.property(fc.nat(1e9), (seed) => {
      for (const values of axesOf(scanOf(vary, { method, seed, samples: 64 })))
        expect(values.map(Math.floor).sort((a, b) => a - b)).toEqual(range(64));
    });
    fc.assert(parts, { seed: 21, numRuns: 30 });
  },
);

test.each(['sobol', 'latin', 'random'])(
  '%s gives independent normal errors, again from the same seed',
  (method) => {
    const vary = ['a', 'b'].map((key) => ({ key, mean: 5, sigma: 2 }));
    const draw = (seed: number) => axesOf(scanOf(vary, { method, seed, samples: 4096 }));
    const [a, b] = draw(3).map((values) => values.map((value) => (value - 5) / 2));
    // Three standard errors of plain sampling.
    expect(Math.abs(mean(a))).toBeLessThan(3 / 64);
    expect(Math.abs(mean(a.map((x) => x * x)) - 1)).toBeLessThan((3 * Math.SQRT2) / 64);
    expect(Math.abs(mean(a.map((x, i) => x * b[i])))).toBeLessThan(3 / 64);
    expect(draw(3)).toEqual(draw(3));
    expect(draw(4)).not.toEqual(draw(3));
  },
);

test('runs go like nested loops, with the same samples at each point of the grid', () => {
  const scan = scanOf(
    [readVariation('a', '0.1:0.3:3'), readVariation('s', '0:1'), readVariation('b', '7, -8')],
    { samples: 2 },
  );
  const [, samples] = axesOf(scan);
  const expected = [0.1, 0.2, 0.3].flatMap((a) => [7, -8].flatMap((b) => samples.map((s) => ({ a, s, b }))));
  expect(range(countRuns(scan)).map(pointsOf(scan))).toEqual(expected);
});

test('any text is read as a variation with finite values, or refused by its key', () => {
  const piece = fc.constantFrom('1', '-2.5', '3e2', '1e999', ':', ',', '~', ' ', 'x', '−', '.');
  const reading = fc.property(fc.array(piece, { maxLength: 6 }), (pieces) => {
    try {
      const scan = scanOf([readVariation('key', pieces.join(''))]);
      if (countRuns(scan) < 1000) expect(axesOf(scan)[0].every(Number.isFinite)).toBe(true);
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      expect(error.message).toMatch(/^(key|vary\[0\])/);
    }
  });
  fc.assert(reading, { seed: 21, numRuns: 500 });
});

test.each([
  [
    [
      { key: 'a', values: [1] },
      { key: 'a*', values: [2] },
    ],
    {},
    'a* is varied twice',
  ],
  [[{ key: 'a', values: [1] }], { seed: 1 }, 'seed would have no effect'],
  [[{ key: 'a', mean: 1 }], {}, 'vary[0].sigma must be provided'],
  [[{ key: '__proto__.a', values: [1] }], {}, 'is no key'],
  [[{ key: 'a', values: [1] }], { format_version: 2 }, 'newer release'],
])('%j with %j is refused', (vary, more, message) => {
  expect(() => scanOf(vary, more)).toThrow(message);
});
