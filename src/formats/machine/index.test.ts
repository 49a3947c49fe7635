import fc from 'fast-check';
import { expect, test } from 'vitest';
import { InputError } from '../../model/text/problems';
import { loadMachine, loadPresets, TWINS } from '../../twins';
import { readMachine } from '.';
import { domainFault } from './domain';

const smart = await loadMachine('smart2024');
const [preset] = await loadPresets('smart2024');
const part = { r: 1, z: 0, width: 0.1, height: 0.1, turns: 1 };
const coil = { name: 'PF', resistance: 1e-3, parts: [part] };
const withPart = (change: object) => ({ coils: [{ ...coil, parts: [{ ...part, ...change }] }] });
// prettier-ignore
const box = (left: number, right: number) => [[left, -0.5], [right, -0.5], [right, 0.5], [left, 0.5]];

test.each(TWINS)('$key and its presets are read as they are', async ({ key }) => {
  const [machine, presets] = [await loadMachine(key), await loadPresets(key)];
  expect(readMachine({ ...machine, presets })).toEqual({ machine, presets, warnings: [] });
});

test('coils and a limiter are enough, also as MATLAB writes them', () => {
  const raw = {
    coils: { ...coil, name: null, parts: part },
    limiter: box(0.3, 0.8),
    passives: [],
    notes: null,
  };
  const { machine, warnings } = readMachine(raw);
  expect(machine.coils).toEqual([{ ...coil, name: 'Coil 1', signal_turns: 1 }]);
  expect(machine).toMatchObject({ fidelity: 'custom', nominal: { r0: 0.55, a: 0.25 } });
  expect(domainFault(machine.domain, machine.limiter)).toBeUndefined();
  expect(warnings).toEqual([]);
});

test('a misspelt key and a domain that the solver cannot use get warnings', () => {
  const domain = { ...smart.domain, r_max: 0.785 };
  const { machine, warnings } = readMachine({ ...smart, domain, coils: [{ ...coil, signal_turn: 5 }] });
  expect(warnings).toEqual([
    expect.stringContaining('coils[].signal_turn'),
    expect.stringMatching(/two cells/),
  ]);
  expect(machine.domain.r_max).toBeGreaterThan(0.81);
});

// prettier-ignore
test.each<[object, RegExp]>([
  [{ coils: [] }, /^coils must be provided/],
  [withPart({ turns: 'many' }), /coils\[0].parts\[0].turns must be a number, not the text "many"/],
  [withPart({ r: 1000 }), /parts\[0].r must be in metres/],
  [withPart({ width: 0 }), /width must be at least/],
  [withPart({ turns: 0 }), /"PF" has no turns/],
  [withPart({ r: 0.02 }), /"PF" reaches across the axis/],
  [{ coils: Array(101).fill(coil) }, /coils must have at most 100 entries/],
  [{ coils: Array(3).fill({ ...coil, parts: Array(700).fill(part) }) }, /at most 2000 parts, not 2100/],
  [{ limiter: [[0.2, 0], [0.7, 0.5], [0.7, 0], [0.2, 0.6]] }, /limiter crosses itself near/],
  [{ limiter: [[0.2, 0, 1], [0.7, 0.5], [0.7, 0]] }, /limiter\[0] must be a pair/],
  [{ limiter: box(0.3, 1) }, /domain must hold the limiter, which spans R from 0.3 m to 1 m/],
  [{ limiter: box(0.01, 1), domain: null }, /too near the axis/],
  [{ passives: [{ name: 'W', resistivity: 1e-6, polygon: [[1, 0], [2, 0], [3, 0]] }] }, /"W" encloses no area/],
  [{ passives: [smart.passives[0], smart.passives[0]] }, /passives\[1] .* lies exactly on/],
  [{ presets: [{ ...preset, input: { ...preset.input, r_mag: 3 } }] }, /presets\[0].input: r_mag must lie inside/],
  [{ presets: [preset, preset] }, /presets\[1] repeats the key/],
  [{ format_version: 2 }, /newer release/],
  [{ shapes: [], coils: undefined }, /a drawing of the replica builder/],
])('refusal %#', (change, message) => {
  expect(() => readMachine({ ...smart, ...change })).toThrow(message);
});

test('any JSON in any field is read or refused with a message', () => {
  const field = fc.constantFrom(...Object.keys(smart), 'start', 'presets');
  const check = fc.property(field, fc.jsonValue({ maxDepth: 3 }), (key, value) => {
    try {
      expect(readMachine({ ...smart, [key]: value }).machine.coils).toHaveLength(6);
    } catch (error) {
      expect(error).toBeInstanceOf(InputError);
    }
  });
  fc.assert(check, { seed: 8, numRuns: 200 });
});

test('numbers may be written as text, and a name that spells one stays text', () => {
  const numbered = {
    ...smart,
    name: '2024',
    coils: smart.coils.map((each, i) => ({ ...each, name: String(i) })),
  };
  const asText = JSON.parse(
    JSON.stringify(numbered, (_, value) => (typeof value === 'number' ? String(value) : value)),
  );
  expect(JSON.stringify(readMachine(asText).machine)).toBe(JSON.stringify(readMachine(numbered).machine));
});

test('a limiter of several outlines is refused as such', () => {
  expect(() => readMachine({ coils: [coil], limiter: [box(0.3, 0.5), box(0.6, 0.8)] })).toThrow(
    'limiter is a list of 2 outlines',
  );
});
