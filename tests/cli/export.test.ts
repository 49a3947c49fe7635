import { existsSync, readFileSync } from 'node:fs';
import { beforeAll, describe, expect, test } from 'vitest';
import { ampereByFreeqdsk, findFreeqdsk, FREEQDSK_HINT } from '../../bench/geqdsk/freeqdsk';
import { loadPreset } from '../../src/twins';
import { cli, openOutput, runJson, scratchFolder } from '../support/cli';
import { currentOfProfiles, enclosedCurrent, type Geqdsk, parseGeqdsk, psiAt } from '../support/geqdsk';
import { describeWithShared, sharedPath } from '../support/shared';

const { path, save } = scratchFolder();
const preset: any = (await loadPreset('d3d2024')).input;
const python = findFreeqdsk();

/** Reversing the plasma's current and every coil's gives the same plasma. */
function discharge(currentSign: number, fieldSign: number) {
  const steps = preset.steps.map((step: any) => ({
    ...step,
    signals: step.signals.map((signal: number) => currentSign * signal),
  }));
  return { ...preset, steps_num: 20, ip: currentSign * preset.ip, b_tor: fieldSign * preset.b_tor, steps };
}

describe.each([
  [1, 1],
  [-1, 1],
  [1, -1],
  [-1, -1],
])('with ip of sign %d and b_tor of sign %d', (currentSign, fieldSign) => {
  const name = `signs${currentSign}${fieldSign}`;
  let g: Geqdsk;
  let printed: string;
  beforeAll(async () => {
    await runJson(
      save(`${name}.json`, discharge(currentSign, fieldSign)),
      '--twin',
      'd3d2024',
      '-o',
      path(`${name}.h5`),
    );
    printed = (await cli('export', path(`${name}.h5`), '--time', '0.00123', '--geqdsk', path(name))).stdout;
    g = parseGeqdsk(readFileSync(path(name), 'utf8'));
  });

  test('the nearest stored equilibrium is written, in COCOS 1', async () => {
    expect(printed).toMatch(/COCOS 1.*t = 0.0012 s, the nearest of 20/);
    const { values } = await openOutput(path(`${name}.h5`));
    expect(g.current / values('IP')[12]).toBeCloseTo(1, 8);
    expect(g.zmaxis).toBeCloseTo(values('ZMAXIS')[12], 8);
    const signs = [
      g.current,
      g.sibry - g.simag,
      -g.pprime[10],
      g.bcentr,
      g.fpol[0],
      g.qpsi[30] * currentSign,
    ].map(Math.sign);
    expect(signs).toEqual([currentSign, currentSign, currentSign, fieldSign, fieldSign, fieldSign]);
    expect(g.fpol[64] / (g.bcentr * g.rcentr)).toBeCloseTo(1, 6);
  });

  test("Ampère's law and the profiles both return the plasma current within 1 %", () => {
    expect(Math.abs(enclosedCurrent(g) / g.current - 1)).toBeLessThan(0.01);
    expect(Math.abs(currentOfProfiles(g) / g.current - 1)).toBeLessThan(0.01);
  });

  test('the boundary lies on its flux, and the pressure is the integral of its derivative', () => {
    const depth = g.sibry - g.simag;
    // Bilinear interpolation on this grid errs by about 2e-3 of the depth.
    for (const [r, z] of g.boundary) expect(Math.abs((psiAt(g, r, z) - g.sibry) / depth)).toBeLessThan(0.005);
    const integral =
      (g.pprime.slice(1).reduce((sum, value, i) => sum + (value + g.pprime[i]) / 2, 0) * depth) / 64;
    expect(Math.abs((g.pres[64] - g.pres[0]) / integral - 1)).toBeLessThan(0.01);
  });

  test('freeqdsk reads it, and finds the current within 1 %', ({ skip }) => {
    if (!python) return skip(FREEQDSK_HINT);
    const { ip, enclosed } = ampereByFreeqdsk(python, path(name));
    expect(ip).toBe(g.current);
    expect(Math.abs(enclosed / ip - 1)).toBeLessThan(0.01);
  });
});

describe('other exports', () => {
  const run = path('run.h5');
  const exportTo = (source: string, time: string, target = path('out.geqdsk')) =>
    cli('export', source, '--time', time, '--geqdsk', target);
  beforeAll(() =>
    runJson(save('run.json', discharge(1, 1)), '--twin', 'd3d2024', '--flux-frames', '4', '-o', run),
  );

  test('a time past the end takes the last equilibrium, with a warning', async () => {
    const { code, stdout, stderr } = await exportTo(run, '50', path('last.geqdsk'));
    expect([code, stdout, stderr]).toEqual([
      0,
      expect.stringContaining('t = 0.0019 s, the nearest of 5'),
      expect.stringContaining('in seconds'),
    ]);
    const current = parseGeqdsk(readFileSync(path('last.geqdsk'), 'utf8')).current;
    expect(current / (await openOutput(run)).values('IP')[19]).toBeCloseTo(1, 8);
  });

  test.each<[string, () => Parameters<typeof exportTo>, string]>([
    ['a missing file', () => [path('gone.h5'), '0'], 'no such file'],
    ['a file that is not HDF5', () => [path('run.json'), '0'], 'not an HDF5 file'],
    [
      'a file cut short',
      () => [save('cut.h5', readFileSync(run).subarray(0, 100_000)), '0'],
      'damaged or cut short',
    ],
    ['a time that is no number', () => [run, '5ms'], 'time in seconds'],
    ['writing over the run', () => [run, '0', run], 'also an input'],
  ])('%s is refused', async (_, args, cause) => {
    const { code, stderr } = await exportTo(...args());
    expect([code, stderr.trim().split('\n')]).toEqual([1, [expect.stringContaining(cause)]]);
    expect(existsSync(path('out.geqdsk'))).toBe(false);
  });

  describeWithShared("NSFsim's file", () => {
    test('is refused for what it lacks', async () => {
      expect((await exportTo(sharedPath('files/hdf5/nsfsim-example.hdf5'), '0')).stderr).toContain(
        'lacks the p′',
      );
    });
  });
});
