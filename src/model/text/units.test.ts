import fc from 'fast-check';
import { expect, test } from 'vitest';
import { conversionFactor, parseUnit } from './units';

const SEEDED = { seed: 20240611, numRuns: 500 };

/** A few roundings of doubles lie between the two sides. */
const expectFactor = (from: string, to: string, factor: number) =>
  expect(conversionFactor(from, to)! / factor, `${from} to ${to}`).toBeCloseTo(1, 12);

test.each([
  ['ms', 's', 1e-3],
  ['µs', 's', 1e-6],
  ['μs', 'us', 1],
  ['Milliseconds', 'sec', 1e-3],
  ['min', 's', 60],
  ['MA', 'mA', 1e9],
  ['кА', 'A', 1e3],
  ['кэВ', 'eV', 1e3],
  ['KeV', 'J', 1.602176634e-16],
  ['10^19 m^-3', 'cm⁻³', 1e13],
  ['1e19 m-3', 'm**-3', 1e19],
  ['x10^{20} m^{-3}', '1/m3', 1e20],
  ['10¹⁹/m³', '[m^-3]', 1e19],
  ['2.5e3 V', 'kV', 2.5],
  ['kA/cm^2', 'A.m^-2', 1e7],
  ['1e-5 Wb/rad', 'kG·cm²/rad', 1],
  ['Wb/rad', 'Wb', 2 * Math.PI],
  ['kHz', 'rad/s', 2000 * Math.PI],
  ['deg', 'rad', Math.PI / 180],
  ['(T m)^2/(Wb/rad)', 'T rad', 1],
  ['A-turns', 'kA', 1e-3],
  ['µΩ', 'V/A', 1e-6],
  ['Ohm', 'Ω', 1],
  ['mbar', 'Pa', 100],
  ['%', '-', 0.01],
  ['N/CM**3', 'm⁻³', 1e6],
  ['N/M**3', 'm⁻³', 1],
  ['#/cm3', 'm⁻³', 1e6],
  ['N/CM3/SEC', 'm^-3 s^-1', 1e6],
  ['N/M**2', 'Pa', 1],
  ['1.D19 M**-3', 'm⁻³', 1e19],
  ['EV', 'eV', 1],
  ['KEV', 'eV', 1e3],
  ['AMPS/CM2', 'A/m²', 1e4],
  ['MA/M**2', 'A/m²', 1e6],
  ['WB/RAD', 'Wb', 2 * Math.PI],
  ['OHM*CM', 'Ω m', 0.01],
  ['JLES/CM3', 'Pa', 1e6],
  ['NT-M', 'J', 1],
  ['MS', 's', 1e-3],
  ['MSEC', 's', 1e-3],
  ['MM', 'm', 1e-3],
  ['MBAR', 'Pa', 100],
])('%s in %s is %d', expectFactor);

test.each([
  ['ms', 'm s'],
  ['eV', 'K'],
  ['Wb', 'T'],
  ['rad', '1'],
  ['counts', 'V'],
  ['NM', 'm'],
  ['N/M**2', 'm^-2'],
  ['N/m^3', 'm^-3'],
  ['S/m', 's/m'],
  ['W/m K', 'W/(m K)'],
  ['(m', 'm'],
  ['m)', 'm'],
  ['m^', 'm'],
  ['m^1.5', 'm'],
  ['0 m', 'm'],
  ['', '1'],
  ['s since 1970', 's'],
])('%s does not convert to %s', (from, to) => {
  expect(conversionFactor(from, to)).toBeUndefined();
});

const PREFIXES = { n: -9, µ: -6, m: -3, '': 0, k: 3, M: 6 };
const factors = fc.array(
  fc.record({
    prefix: fc.constantFrom(...(Object.keys(PREFIXES) as (keyof typeof PREFIXES)[])),
    base: fc.constantFrom('m', 's', 'A', 'V', 'Wb', 'T', 'eV', 'Pa', 'Hz'),
    power: fc.constantFrom(-3, -2, -1, 1, 2, 3),
  }),
  { minLength: 1, maxLength: 4 },
);
const superscript = (power: number) => (power < 0 ? '⁻' : '') + '⁰¹²³'[Math.abs(power)];
const POWER_SPELLINGS = [
  (power: number) => `^${power}`,
  (power: number) => `**${power}`,
  (power: number) => `^(${power})`,
  (power: number) => `^{${power}}`,
  String,
  superscript,
];

test('prefixes multiply out, however the product is spelled', () => {
  const spellings = fc.tuple(fc.constantFrom(...POWER_SPELLINGS), fc.constantFrom(' ', '*', '.', '·', ' * '));
  fc.assert(
    fc.property(factors, spellings, (parts, [spell, joint]) => {
      const text = parts.map(({ prefix, base, power }) => prefix + base + spell(power)).join(joint);
      const plain = parts.map(({ base, power }) => `${base}^${power}`).join(' ');
      const decades = parts.reduce((sum, { prefix, power }) => sum + PREFIXES[prefix] * power, 0);
      expectFactor(text, plain, 10 ** decades);
    }),
    SEEDED,
  );
});

test('dividing by a product negates its powers', () => {
  fc.assert(
    fc.property(factors, (parts) => {
      const spell = (sign: number) =>
        parts.map(({ prefix, base, power }) => `${prefix}${base}^${sign * power}`).join(' ');
      expectFactor(`kg/(${spell(1)})`, `g ${spell(-1)}`, 1000);
      expect(conversionFactor(`${spell(1)} K`, spell(1))).toBeUndefined();
    }),
    SEEDED,
  );
});

test('any text gives a usable factor or none', () => {
  const nearMisses = fc.string({ unit: fc.constantFrom(...'mskAV019e^*/()-. ⁻³%') });
  fc.assert(
    fc.property(fc.oneof(nearMisses, fc.string({ unit: 'binary' })), (text) => {
      const factor = parseUnit(text)?.factor ?? 1;
      expect(factor > 0 && Number.isFinite(factor)).toBe(true);
    }),
    SEEDED,
  );
  expect(parseUnit('('.repeat(100_000))).toBeUndefined();
});
