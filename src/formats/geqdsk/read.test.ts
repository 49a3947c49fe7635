import { expect, test } from 'vitest';
import { MU0 } from '../../model/constants';
import { evenlySpaced } from '../../model/geometry/polylines';
import { seededRandom } from '../../model/random';
import type { Equilibrium } from '../../solver/equilibrium';
import { COCOS_INDICES } from '../cocos';
import { surfaceAverages } from '../imas/surfaceAverages';
import { formatGeqdsk } from './geqdsk';
import { looksLikeGeqdsk } from './head';
import { readGeqdsk } from './read';
import { readGeqdskSeries } from './series';

const [R0, A, PSI, F] = [3, 0.5, 0.1, 6];
const circle = (radius: number) =>
  Array.from(
    { length: 180 },
    (_, i) => [R0 + radius * Math.cos((i * Math.PI) / 90), radius * Math.sin((i * Math.PI) / 90)] as const,
  );

/** Concentric circles with ψ = PSI (1 − r²/A²), for which ∮ dθ/R = 2π/√(R0² − r²). */
function circular(ofCurrent = 1, ofField = 1, time = 1.5): Equilibrium<number[]> {
  const [x, y] = [evenlySpaced(2.3, 3.7, 33), evenlySpaced(-0.7, 0.7, 41)];
  const table = (at: (level: number) => number) => evenlySpaced(0, 1, 33).map(at);
  return {
    ...{ time, axis: [R0, 0], xPoints: [], diverted: false, boundary: circle(A), limiter: circle(0.6) },
    ip: (ofCurrent * 4 * Math.PI * PSI) / (MU0 * Math.sqrt(R0 ** 2 - A ** 2)),
    toroidalField: (ofField * F) / R0,
    fieldRadius: R0,
    psi: {
      x,
      y,
      values: [...y].flatMap((z) =>
        [...x].map((r) => ofCurrent * PSI * (1 - ((r - R0) ** 2 + z * z) / A ** 2)),
      ),
    },
    psiAxis: ofCurrent * PSI,
    psiSeparatrix: 0,
    tables: {
      f: table(() => ofField * F),
      ffprime: table(() => 0),
      pressure: table((level) => 1e4 * (1 - level)),
      pprime: table(() => (ofCurrent * 1e4) / PSI),
      q: table((level) => (F * A ** 2) / (2 * PSI * Math.sqrt(R0 ** 2 - level * A ** 2))),
    },
  };
}

const CLEAN = formatGeqdsk(circular(), 'circle');

test('every COCOS comes back as the same equilibrium, for all signs of current and field', () => {
  for (const cocos of COCOS_INDICES) {
    for (const [ofCurrent, ofField] of [
      [1, 1],
      [1, -1],
      [-1, 1],
      [-1, -1],
    ]) {
      const given = circular(ofCurrent, ofField);
      const { equilibrium, facts } = readGeqdsk(formatGeqdsk(given, 'circle', cocos), 'g');
      for (const key of ['ip', 'toroidalField', 'psiAxis', 'time'] as const)
        expect(equilibrium[key] / given[key], `${key} in ${cocos}`).toBeCloseTo(1, 7);
      expect(equilibrium.tables.pprime[3] / given.tables.pprime[3]).toBeCloseTo(1, 7);
      expect(facts.per_radian).toBe(cocos < 10);
      expect(facts.q50_map / given.tables.q[16]).toBeCloseTo(1, 4);
      // Sauter and Medvedev's table I.
      const { ip, f, psi_outward, q } = facts.signs;
      expect([psi_outward * ip, q * ip * f]).toEqual(
        [
          [1, 1],
          [-1, -1],
          [1, -1],
          [-1, 1],
        ][((cocos % 10) - 1) >> 1],
      );
    }
  }
});

test('flux-surface averages are those of concentric circles', () => {
  const averages = surfaceAverages(circular());
  for (const i of [4, 16, 28]) {
    const squared = (A ** 2 * i) / 32;
    const exact = {
      gm9: 1 / R0,
      gm8: R0 + squared / (2 * R0),
      gm1: 1 / (R0 * Math.sqrt(R0 ** 2 - squared)),
      volume: 2 * Math.PI ** 2 * R0 * squared,
      phi: 2 * Math.PI * F * (R0 - Math.sqrt(R0 ** 2 - squared)),
      dvolume_dpsi: (Math.PI * R0 * A ** 2) / PSI,
    };
    for (const [name, value] of Object.entries(exact))
      expect(Math.abs(averages[name][i] / value - 1), name).toBeLessThan(1e-3);
    // ρ is nearly the minor radius.
    expect(averages.gm3[i]).toBeCloseTo(1, 1);
  }
});

test('the ways in which people save a file do not change it', () => {
  const { facts } = readGeqdsk(CLEAN, 'g');
  for (const text of [
    CLEAN.replaceAll('\n', '\r\n'),
    CLEAN.replaceAll('\n', '\r'),
    `\ufeff${CLEAN}`,
    CLEAN.replaceAll(/E([+-])/g, 'd$1'),
    CLEAN.trimEnd(),
    `${CLEAN}\n&OUT1\n ISHOT=1\n/\n`,
  ]) {
    expect(looksLikeGeqdsk(text.slice(0, 400))).toBe(true);
    expect(readGeqdsk(text, 'g').facts).toEqual(facts);
  }
});

test('a file that is cut off or spoilt anywhere is refused by line', () => {
  const random = seededRandom(3);
  const first = CLEAN.indexOf('\n') + 1;
  for (let i = 0; i < 100; i++) {
    const at = first + Math.floor(random() * (CLEAN.length - first - 2));
    expect(() => readGeqdsk(CLEAN.slice(0, at), 'g'), `cut at ${at}`).toThrow(/^g .*line \d+/);
    const line = CLEAN.slice(0, at).split('\n').length;
    expect(() => readGeqdsk(`${CLEAN.slice(0, at)}?${CLEAN.slice(at)}`, 'g'), `spoilt at ${at}`).toThrow(
      new RegExp(`line (${line}|${line + 1}) `),
    );
  }
});

test('files make a series in the order of their times, which must differ', () => {
  const file = (name: string, time: number) => ({ name, text: formatGeqdsk(circular(1, 1, time), 'circle') });
  expect(readGeqdskSeries([file('a', 2), file('b', 0.5)]).equilibria.map(({ time }) => time)).toEqual([
    0.5, 2,
  ]);
  expect(() => readGeqdskSeries([file('a', 2), file('b', 2)])).toThrow('b has the same time as a.');
});
