// A machine from its storing, through its download, to the command line.
import { afterAll, expect, test } from 'vitest';
import { loadMachine, loadPresets } from '../../src/twins';
import { runJson, scratchFolder } from '../support/cli';
import { signUp } from '../support/client';
import { onEngines } from '../support/engines';
import { startServer } from '../support/server';
import { describeWithShared, readSharedJson, sharedPath } from '../support/shared';

const SLOW = { timeout: 120_000 };
/** The engines make no difference to these. */
const withoutServer = test.skipIf(onEngines);
const server = await startServer();
afterAll(() => server.stop());
const ada = await signUp(server.url, 'Ada');
const MACHINES = `/workspaces/${ada.workspaceId}/machines`;
const { save } = scratchFolder();
const smart = await loadMachine('smart2024');
const [preset] = await loadPresets('smart2024');
const short = { ...preset, input: { ...preset.input, steps_num: 3 } };
const file = { ...smart, name: 'Tokamak Ø é', presets: [short] };

test('each storing is a new version, and none ever changes', SLOW, async () => {
  const first = await ada.ok(`POST ${MACHINES}/`, file);
  expect(first).toMatchObject({
    name: 'Tokamak Ø é (v1)',
    key: expect.stringMatching(/^tokamak-e-v1-\w{8}$/),
  });
  const downloaded = await ada.ok(`GET ${MACHINES}/${first.key}/`);
  const changed = { ...downloaded, passives: [] };
  const later = await Promise.all([1, 2, 3].map(() => ada.ok(`POST ${MACHINES}/`, changed)));
  expect(later.map(({ version, warnings }) => [version, ...warnings]).sort()).toEqual([[2], [3], [4]]);

  const twins = async () =>
    (await ada.ok(`GET /dicts/simulation_suites/?workspace_id=${ada.workspaceId}`)).map(
      (suite: any) => suite.digital_twin.key,
    );
  expect(await twins()).toContain(first.key);
  await ada.ok(`DELETE ${MACHINES}/${first.key}/`);
  expect(await twins()).not.toContain(first.key);
  expect(await ada.ok(`GET ${MACHINES}/`)).toHaveLength(3);
  expect(await ada.ok(`GET ${MACHINES}/${first.key}/`)).toEqual({
    ...downloaded,
    retired_at: expect.any(String),
  });

  const [own, builtIn] = await Promise.all([
    runJson('--machine', save('machine.json', downloaded)),
    runJson('--twin', 'smart2024', save('input.json', short.input)),
  ]);
  expect(own).toMatchObject({ code: 0, steps: 3, warnings: [], final: builtIn.final });
});

test('a refusal names the field', SLOW, async () => {
  const faults = async (change: object) =>
    (await ada.call(`POST ${MACHINES}/`, { ...file, ...change })).body.errors.map(({ attr }: any) => attr);
  const coils = smart.coils.with(1, { ...smart.coils[1], resistance: -1 });
  expect(await faults({ name: ' ' })).toEqual(['name']);
  expect(await faults({ presets: [] })).toEqual(['presets']);
  expect(await faults({ coils })).toEqual(['coils[1].resistance']);
  expect(await faults({ coils: smart.coils.slice(1) })).toContain('presets[0].input');

  const reasons = await Promise.all([
    runJson('--machine', save('bad.json', { ...smart, coils })),
    runJson('--machine', save('large.json', ' '.repeat(4_000_001))),
    runJson('--machine', 'any.json', '--twin', 'smart2024'),
  ]);
  expect(reasons.map(({ code, reason }) => `${code} ${reason}`)).toEqual([
    expect.stringMatching(/^1 .*bad.json: coils\[1].resistance must be at least/),
    expect.stringMatching(/^1 .*limit of 4 MB/),
    '1 Give --twin or --machine, not both.',
  ]);
});

withoutServer(
  'the command line makes an input for a machine of only coils, wall and limiter',
  SLOW,
  async () => {
    const { coils, passives, limiter } = await loadMachine('isttok2024');
    const run = await runJson('--machine', save('bare.json', { coils, passives, limiter }));
    expect(run).toMatchObject({ code: 0, steps: 1001 });
    expect(run.warnings[0]).toContain('an input was made from its nominal plasma');
    expect(Math.abs(run.final.rmaxis - 0.46)).toBeLessThan(0.02);
  },
);

describeWithShared("a machine file's start", () => {
  withoutServer('is the equilibrium that its run holds', SLOW, async () => {
    const { start } = readSharedJson('machines/nsfntt2024.json');
    const { code, final } = await runJson('--machine', sharedPath('machines/nsfntt2024.json'));
    expect(code).toBe(0);
    expect(Math.hypot(final.rmaxis - start.axis[0], final.zmaxis - start.axis[1])).toBeLessThan(0.005);
  });
});
