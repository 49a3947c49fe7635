import { expect, test } from 'vitest';
import { withSettings } from '../../src/formats/settings';
import { offeredKeys } from '../../src/formats/settings/offeredKeys';
import { scan, simulate } from '../../src/library';
import { loadMachine, loadPresets } from '../../src/twins';
import { SHORT_SCENARIO } from '../support/scenarios';
import { presetInput } from '../support/simulations';

const machine = await loadMachine('d3d2024');
const input = await presetInput('d3d2024', 'voltage-control');
const set = (settings: Record<string, unknown>, document = input): any =>
  withSettings({ machine, document }, settings);

test('a number scales a waveform to that peak, and leaves the original alone', () => {
  const before = structuredClone(SHORT_SCENARIO);
  const { keyframes } = set({ ip: 1e6, ech1: 3, 'ne_avg*': 2, 'ech1[1]': 0.4 }, SHORT_SCENARIO).document;
  expect(keyframes).toEqual([
    { time: 0, ip: 8e5, shape: 'round', ne_avg: 3 },
    { time: 0.2, ip: 1e6, ne_avg: 3.6, ech1: [0, 0.4, 0.3, 2] },
    { time: 0.3, ech1: [3, 0.4, 0.3, 2] },
  ]);
  expect(SHORT_SCENARIO).toEqual(before);
});

test('keys reach signals by coil, parts by name, and what the input leaves out', () => {
  const changed = set({
    'signals.F7A*': 2,
    ne_avg: 4,
    'separatrix.plasma.confinementFactor': 1.2,
    'separatrix.sensors[loops.PSF1A].noise': 5e-4,
    'separatrix.sensors.loops.PSF1A.noise*': 2,
    'machine.coils.F7A.resistance*': 3,
    'machine.passives.*.resistivity': 1e-6,
  });
  const { steps, separatrix } = changed.document;
  expect(steps[1].signals).toEqual(input.steps[1].signals.with(8, 2 * input.steps[1].signals[8]));
  expect([steps[0].ne_avg, separatrix.plasma, separatrix.sensors]).toEqual([
    4,
    { mode: 'L', confinementFactor: 1.2 },
    { 'loops.PSF1A': { noise: 1e-3 } },
  ]);
  expect(
    changed.machine.coils.map(({ resistance }: any, i: number) => resistance / machine.coils[i].resistance),
  ).toEqual(machine.coils.map(({ name }) => expect.closeTo(name === 'F7A' ? 3 : 1, 12)));
  expect(new Set(changed.machine.passives.map(({ resistivity }: any) => resistivity))).toEqual(
    new Set([1e-6]),
  );
});

test.each([
  ['b_torr', 'Did you mean "b_tor"?'],
  ['steps[0].ne_avgg', 'Did you mean "ne_avg"?'],
  ['steps[99].ne_avg', 'not in that list'],
  ['alpha_p', 'would have no effect'],
  ['ech7', 'off throughout'],
  ['ne_avg*', 'never given'],
  ['separatrix.sources.beam.power', 'names no source'],
  ['signals', 'needs a coil'],
  ['rho_initial', 'is a list'],
  ['ip.x', 'inside a single value'],
  ['machine.coils.F0.resistance', 'not in that list'],
  ['machine.coils.F7A.colour', 'not a key of a machine'],
  ['separatrix.constructor.prototype.x', 'is no key'],
])('%s is refused', (key, message) => {
  expect(() => set({ [key]: 1 })).toThrow(message);
});

test('every key that the page offers can be set to its own value', async () => {
  const subjects = [SHORT_SCENARIO, ...(await loadPresets('d3d2024')).map((preset) => preset.input)];
  for (const document of subjects) {
    const offers = offeredKeys({ machine, document }).filter(({ key }) => !key.startsWith('machine.'));
    expect(offers.length).toBeGreaterThan(5);
    const changed = set(Object.fromEntries(offers.map(({ key, value }) => [key, value])), document);
    expect(offeredKeys(changed)).toEqual(
      expect.arrayContaining(offers.map(({ key, value }) => expect.objectContaining({ key, value }))),
    );
  }
});

test("each run of the library's scan is its single run, to the bit, on its own machine too", async () => {
  const base = { twin: 'isttok2024', set: { steps_num: 6 } };
  const vary = [
    { key: 'machine.passives.*.resistivity*', values: [1, 3] },
    { key: 't_e_axis*', mean: 1, sigma: 0.1 },
  ];
  const currents = new Set();
  for await (const { values, final } of scan({ ...base, vary, samples: 2 })) {
    expect(final).toEqual((await simulate({ ...base, set: { ...base.set, ...values } })).final);
    currents.add(final!.passive_currents[0]);
  }
  expect(currents.size).toBe(4);
});
