import { spawnSync } from 'node:child_process';
import { existsSync, readdirSync, readFileSync, statSync, symlinkSync } from 'node:fs';
import { describe, expect, test, vi } from 'vitest';
import { RESULT_UNITS } from '../../src/solver/results';
import { loadPreset } from '../../src/twins';
import { cli, openOutput, runJson, scratchFolder, startCli } from '../support/cli';
import { describeWithShared, sharedPath } from '../support/shared';

const { folder, path, save } = scratchFolder();
const D3D = ['--twin', 'd3d2024'];
/** The numbers of NSFsim's DIII-D example, which asks for 100 steps. */
const discharge: any = { ...(await loadPreset('d3d2024')).input, steps_num: 100 };
const { signals } = discharge.steps[0];
const fromTarget = (r: number, z: number) =>
  Math.hypot(r - discharge.r_control_ref / 100, z - discharge.z_control_ref / 100);

describe('the DIII-D discharge', () => {
  test('runs 100 steps, heating up and moving toward its targets', async () => {
    const report = await runJson(save('100.json', discharge), ...D3D, '-o', path('100.h5'));
    expect(report).toMatchObject({
      code: 0,
      status: 'done',
      steps: 100,
      reason: null,
      warnings: [expect.stringMatching(/^Supplies are saturated.*F7A/)],
      stderr: expect.not.stringContaining('error'),
    });
    const { final } = report;
    expect(Object.keys(final).sort()).toEqual(Object.keys(RESULT_UNITS).sort());
    expect([final.loops.length, final.probes.length, final.bdry.length, final.etemp.length]).toEqual([
      44, 76, 63, 24,
    ]);
    expect(final.time).toBeCloseTo(0.0099, 12);

    const { values } = await openOutput(path('100.h5'));
    const [r, z, te] = ['RMAXIS', 'ZMAXIS', 'ETEMP'].map((name) => values(name));
    expect(values('IS_DIVERTED')).toEqual(Array(100).fill(1));
    expect(r[99]).toBeGreaterThan(r[0]);
    expect(z[99]).toBeLessThan(z[0]);
    expect(fromTarget(r[99], z[99])).toBeLessThan(fromTarget(r[0], z[0]));
    const heated = final.rho.findIndex((rho: number) => rho >= 0.2);
    expect(final.etemp[heated]).toBeGreaterThan(te[heated]);
    expect(final.etemp[0]).toBeGreaterThan(te[0]);

    // The file and the JSON tell of the same step, each in its own units.
    expect(values('IP', 'dim_0')[99]).toBeCloseTo(9.9, 9);
    expect([r[99], values('VLOOPS44')[99], values('F20')[99]]).toEqual([
      final.rmaxis,
      final.loops[43],
      final.coil_currents[19],
    ]);
    expect(values('PMAG')[99] / final.pmag).toBeCloseTo(1e5, 6);
    expect(values('F20')[99] / discharge.steps[1].signals[19]).toBeCloseTo(1, 9);
    expect(values('PSIRZ', 'dim_0')).toEqual(values('IP', 'dim_0'));
  });

  test('starts at the equilibrium that FreeGSNKE finds for the same input', async () => {
    // FreeGSNKE 3.1.0 on 129×129. The tolerances are those of the reference cases.
    const { final } = await runJson(save('1.json', { ...discharge, steps_num: 1 }), ...D3D);
    expect(Math.hypot(final.rmaxis - 1.7428, final.zmaxis - 0.0483)).toBeLessThan(0.0025);
    expect(Math.hypot(final.rxpt1 - 1.2704, final.zxpt1 - 1.0957)).toBeLessThan(0.005);
    expect(Math.hypot(final.rxpt2 - 1.3132, final.zxpt2 + 1.0764)).toBeLessThan(0.005);
    expect(Math.abs(final.pmag - 0.39465)).toBeLessThan(0.0012);
    expect(Math.abs(final.psisep - 0.08427)).toBeLessThan(0.0012);
  });

  test('is within 2 cm of its targets after 3000 steps, with 1,000 flux maps and the last', async () => {
    const { status, final } = await runJson(
      save('3000.json', { ...discharge, steps_num: 3000 }),
      ...D3D,
      '-o',
      path('3000.h5'),
    );
    expect(status).toBe('done');
    expect(fromTarget(final.rmaxis, final.zmaxis)).toBeLessThan(0.02);
    const { values } = await openOutput(path('3000.h5'));
    expect(values('PSIRZ', 'dim_0')).toEqual(
      values('IP', 'dim_0').filter((_, step) => step % 3 === 0 || step === 2999),
    );
  });

  test('is lost vertically without feedback, and keeps its steps until then', async () => {
    const report = await runJson(...D3D, '--preset', 'feedback-off', '-o', path('falls.h5'));
    expect(report).toMatchObject({
      code: 1,
      status: 'failed',
      reason: expect.stringMatching(/vertical|wall/),
    });
    expect(report.stderr).toContain(report.reason);
    const { file, values } = await openOutput(path('falls.h5'));
    const z = values('ZMAXIS');
    expect(z).toHaveLength(report.steps);
    expect(Math.abs(z.at(-1)! - z[0])).toBeGreaterThan(0.2);
    expect([file.attrs.status.value, file.attrs.reason.value]).toEqual(['failed', report.reason]);
  });
});

describe('a run that cannot start names the cause and leaves an earlier output alone', () => {
  const input = save('input.json', discharge);
  const withSignals = (name: string, values: number[]) => [
    input,
    ...D3D,
    '--steps',
    save(name, { step: 0, signals: values }),
  ];
  test.each<[string, string[], RegExp]>([
    [
      'broken JSON',
      [save('broken.json', '{\n "ip": 1e6\n "b_tor": 2}'), ...D3D],
      /broken.json is not valid JSON: line 3, column 2/,
    ],
    ['too few signals', withSignals('few.json', signals.slice(2)), /signals: Expected 20 values .*got 18/],
    ['currents that hold no plasma', withSignals('none.json', Array(20).fill(0)), /equilibrium|no plasma/i],
    ['an unknown twin', [input, '--twin', 'jet'], /Unknown twin "jet".*d3d2024/],
    ['no twin', [input], /--twin/],
    ['an unknown preset', [...D3D, '--preset', 'elm'], /no preset "elm"/],
    ['an input and a preset', [input, ...D3D, '--preset', 'feedback-off'], /not both/],
    ['a missing file', [path('gone.json'), ...D3D], /gone.json: there is no such file/],
    ['a file past the limit', [save('huge.json', new Uint8Array(129 << 20)), ...D3D], /limit of 128 MB/],
  ])('%s', async (_, args, cause) => {
    const earlier = save('earlier.h5', 'results of a week');
    const report = await runJson(...args, '-o', earlier);
    expect(report).toMatchObject({
      code: 1,
      status: 'failed',
      steps: 0,
      final: null,
      reason: expect.stringMatching(cause),
    });
    expect(report.stderr).toMatch(cause);
    expect(report.stderr).not.toMatch(/^\s+at /m);
    expect(readFileSync(earlier, 'utf8')).toBe('results of a week');
    expect(readdirSync(folder).filter((name) => name.endsWith('.part'))).toEqual([]);
  });

  symlinkSync(input, path('link.h5'));
  test.each([
    [path('nowhere/out.h5'), 'no such file or folder'],
    [folder, 'it is a folder'],
    [input, 'also an input'],
    [path('link.h5'), 'also an input'],
  ])('an output that cannot be written, case %#', async (output, cause) => {
    expect(await runJson(input, ...D3D, '-o', output)).toMatchObject({
      code: 1,
      steps: 0,
      reason: expect.stringContaining(cause),
    });
    expect(JSON.parse(readFileSync(input, 'utf8'))).toEqual(discharge);
  });
});

test('a write that fails midway is named, and leaves an earlier output alone', () => {
  const earlier = save('kept.h5', 'results of a week');
  const command = `trap '' XFSZ; ulimit -f 2000; exec "$0" bin/separatrix.js run --twin d3d2024 -o "$1"`;
  const { status, stdout, stderr } = spawnSync('sh', ['-c', command, process.execPath, earlier], {
    encoding: 'utf8',
  });
  expect([status, stderr]).toEqual([
    1,
    expect.stringContaining(`error: Cannot write ${earlier}: File too large.`),
  ]);
  expect(stdout).not.toMatch(/Wrote|-o FILE/);
  expect(readFileSync(earlier, 'utf8')).toBe('results of a week');
  expect(readdirSync(folder).filter((name) => name.endsWith('.part'))).toEqual([]);
});

test('Ctrl-C keeps the steps so far', async () => {
  const output = path('stopped.h5');
  const input = save('long.json', { ...discharge, steps_num: 30000, time_step: 1e-5 });
  const { child, ended } = startCli('run', input, ...D3D, '-o', output, '--json');
  await vi.waitUntil(() => statSync(`${output}.${child.pid}.part`, { throwIfNoEntry: false })?.size, {
    timeout: 100_000,
  });
  child.kill('SIGINT');
  const { code, stdout } = await ended;
  const report = JSON.parse(stdout);
  expect([code, report.status, report.reason]).toEqual([130, 'failed', expect.stringContaining('cancelled')]);
  const { file, values } = await openOutput(output);
  expect([file.attrs.status.value, values('IP').length]).toEqual(['cancelled', report.steps]);
  expect(existsSync(`${output}.${child.pid}.part`)).toBe(false);
});

test('the grid and the number of flux maps can be chosen, and a person gets a summary', async () => {
  const input = save('ten.json', { ...discharge, steps_num: 10, time_stp: 1 });
  const { code, stdout, stderr } = await cli(
    'run',
    input,
    ...D3D,
    '--grid',
    '129',
    '--flux-frames',
    '2',
    '-o',
    path('fine.h5'),
  );
  expect(code).toBe(0);
  expect(stdout).toMatch(/Done: 10 steps[^]*magnetic axis +R 1\.7[^]*Wrote .*fine.h5/);
  expect(stderr).toContain('warning: The unknown key "time_stp" is ignored.');
  expect((await openOutput(path('fine.h5'))).dataset('PSIRZ').shape).toEqual([3, 129, 129]);
});

test('twins lists the machines, describes one, and prints a preset as an input', async () => {
  expect((await cli('twins')).stdout).toMatch(/d3d2024 +DIII-D +published +20 +heated-single-null/);
  const twins = JSON.parse((await cli('twins', '--json')).stdout);
  expect(twins).toHaveLength(14);
  expect(twins[0]).toMatchObject({ key: 'd3d2024', coils: expect.arrayContaining(['F9B']) });
  expect((await cli('twins', 'sunist2')).stdout).toMatch(/Synthetic geometry[^]*Sources:[^]*\n23 /);
  const printed = await cli('twins', 'd3d2024', '--preset', 'heated-single-null');
  expect({ ...JSON.parse(printed.stdout), steps_num: 100 }).toEqual(discharge);
});

describeWithShared("the inputs of NSFsim's clients", () => {
  const file = (name: string) => sharedPath(`files/api-inputs/${name}.json`);
  test.each<[string, string | null, string, number]>([
    ['diii-d/init', 'diii-d/step', 'd3d2024', 100],
    ['diii-d-older/init', 'diii-d-older/step', 'd3d2024', 2000],
    ['isttok/init', null, 'isttok2024', 1],
    ['smart/init', 'smart/step', 'smart2024', 10],
    ['matlab/init', 'matlab/step', 'd3d2024', 100],
    ['matlab/init-round-trip', null, 'd3d2024', 100],
    ['matlab/init-round-trip', 'matlab/step-round-trip', 'd3d2024', 100],
  ])('%s with %s runs to its end', async (init, stepsFile, twin, steps) => {
    const report = await runJson(
      file(init),
      '--twin',
      twin,
      ...(stepsFile ? ['--steps', file(stepsFile)] : []),
    );
    expect(report).toMatchObject({ reason: null, code: 0, status: 'done', steps });
  });
});
