import { readdirSync } from 'node:fs';
import { expect, test } from 'vitest';
import { readInput } from '../formats/nsfsim/readInput';
import { describeTwin, loadMachine, loadPreset, loadPresets, TWINS } from '.';

/** The counts that NSFsim's clients rely on. */
const COIL_COUNTS: Record<string, number> = {
  d3d2024: 20,
  isttok2024: 8,
  nsfntt2024: 13,
  smart2024: 6,
  maritime2024: 20,
  sunist2: 24,
  hbtep: 3,
  dtt: 18,
  pegasus: 17,
  hl3: 17,
  iter: 12,
  mastu: 12,
  nstxu: 13,
  sparc: 11,
};

test('every machine file is listed', () => {
  expect(TWINS.map(({ key }) => `${key}.json`).sort()).toEqual(readdirSync('src/twins/machines').sort());
});

test.each(TWINS)(
  '$key loads, says where it comes from, and has presets that are accepted as they are',
  async (twin) => {
    const machine = await loadMachine(twin.key);
    expect(machine).toMatchObject(twin);
    expect(machine.coils).toHaveLength(COIL_COUNTS[twin.key]);
    expect(describeTwin(machine).toLowerCase()).toContain(`${machine.fidelity} geometry`);
    expect(describeTwin(machine)).toContain(machine.sources[0].from);
    for (const { input } of await loadPresets(twin.key))
      expect(readInput(input, machine).warnings).toEqual([]);
  },
);

test('a preset is found by key or name, and the first is the default', async () => {
  expect((await loadPreset('d3d2024')).key).toBe('heated-single-null');
  expect((await loadPreset('d3d2024', 'feedback-off')).input.vertical_stability_mode).toBe(1);
  expect((await loadPreset('d3d2024', 'Feedback off: the plasma falls')).key).toBe('feedback-off');
});

test('an unknown name is answered with the known ones', async () => {
  await expect(loadMachine('jet')).rejects.toThrow(/Unknown twin "jet".*d3d2024/);
  await expect(loadPreset('d3d2024', 'elm')).rejects.toThrow(/no preset "elm".*feedback-off/);
});
