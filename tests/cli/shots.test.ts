import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { Dataset, File, ready } from 'h5wasm/node';
import { expect, test } from 'vitest';
import { readGeqdsk } from '../../src/formats/geqdsk/read';
import { FileGraphs } from '../../src/graphs/read/fileGraphs';
import { imasGeqdsk } from '../../src/graphs/read/imasGeqdsk';
import { bytesSource } from '../../src/hdf5/byteSource';
import { NO_SURVEYS } from '../../src/model/files/surveys';
import { greatestDistance } from '../../src/model/geometry/curves';
import { loadMachine, loadPreset } from '../../src/twins';
import { EXAMPLE_SHOT } from '../../src/twins/shots';
import { installedPlugins } from '../../workers/installedPlugins';
import { cli, openOutput, scratchFolder } from '../support/cli';

const { path, save } = scratchFolder();

async function succeed(...args: string[]) {
  const { code, stdout, stderr } = await cli(...args);
  expect(code, stderr).toBe(0);
  return stdout;
}

async function readImasGeqdsk(file: string, time: number) {
  const graphs = await FileGraphs.open(bytesSource(readFileSync(file)), installedPlugins, () => NO_SURVEYS);
  try {
    return imasGeqdsk(graphs, time)!.text;
  } finally {
    graphs.file.close();
  }
}

async function shortRun(name: string, ofCurrent = 1, ofField = 1) {
  const { input }: any = await loadPreset('nstxu');
  const [{ signals }] = input.steps;
  const steps = [{ ...input.steps[0], signals: signals.map((signal: number) => ofCurrent * signal) }];
  const own = {
    ...input.separatrix,
    start: { ...input.separatrix?.start, wallCurrents: undefined },
    controllers: undefined,
  };
  const changed = {
    ...input,
    steps,
    steps_num: 3,
    ip: ofCurrent * input.ip,
    b_tor: ofField * input.b_tor,
    separatrix: own,
  };
  await succeed('run', save(`${name}.json`, changed), '--twin', 'nstxu', '-o', path(`${name}.h5`));
  return path(`${name}.h5`);
}

test.for([
  [1, 1],
  [1, -1],
  [-1, 1],
  [-1, -1],
])(
  'both IMAS exports give back the equilibrium, with signs %i and %i',
  { tags: ['long'] },
  async ([ofCurrent, ofField]) => {
    const name = `signs${ofCurrent}${ofField}`;
    const [geqdsk, omas, netcdf] = ['.g', '-omas.h5', '.nc'].map((ending) => path(name + ending));
    await succeed(
      'export',
      await shortRun(name, ofCurrent, ofField),
      '--time',
      '0',
      '--geqdsk',
      geqdsk,
      '--omas',
      omas,
      '--imas',
      netcdf,
    );
    const own = readGeqdsk(readFileSync(geqdsk, 'utf8'), 'own').equilibrium;
    for (const file of [omas, netcdf]) {
      const { equilibrium } = readGeqdsk(await readImasGeqdsk(file, 0), file);
      expect(greatestDistance(equilibrium.boundary, own.boundary)).toBeLessThan(1e-6);
      for (const key of ['ip', 'toroidalField', 'psiAxis', 'psiSeparatrix'] as const)
        expect(equilibrium[key] / own[key], key).toBeCloseTo(1, 6);
      expect(equilibrium.psi.values[1000] / own.psi.values[1000]).toBeCloseTo(1, 6);
    }

    // The exported current density over the exported areas is the plasma's current.
    await ready;
    const file = new File(omas, 'r');
    const [density, area] = ['j_tor', 'area'].map(
      (node) => (file.get(`/equilibrium/time_slice/0/profiles_1d/${node}`) as Dataset).value as Float64Array,
    );
    file.close();
    const current = area.reduce(
      (sum, outer, i) => (i === 0 ? 0 : sum + ((outer - area[i - 1]) * (density[i] + density[i - 1])) / 2),
      0,
    );
    expect(Math.abs(current / own.ip - 1)).toBeLessThan(0.01);
  },
);

test(
  'an exported frame is inspected, and starts a run on its own machine alone',
  { tags: ['long'] },
  async () => {
    const run = await shortRun('first');
    await succeed(
      'export',
      run,
      '--geqdsk-series',
      path('series'),
      '--cocos',
      '12',
      '--imas',
      path('first.nc'),
    );
    const last = path(`series/${readdirSync(path('series')).at(-1)}`);
    const { equilibrium } = JSON.parse(await succeed('inspect', last, '--json'));
    expect(equilibrium).toMatchObject({ grid: [65, 65], per_radian: false });
    expect(equilibrium.q50_map / equilibrium.q50_file).toBeCloseTo(1, 1);

    const refused = await cli('import', last, '--twin', 'd3d2024', '-o', path('other.json'));
    expect([refused.code, existsSync(path('other.json'))]).toEqual([1, false]);
    expect(refused.stderr).toContain('from another machine than DIII-D');

    for (const source of [last, run, path('first.nc')]) {
      const when = source === last ? [] : ['--time', '1'];
      const { misfit } = JSON.parse(
        await succeed(
          'import',
          source,
          '--twin',
          'nstxu',
          ...when,
          '--duration',
          '0.002',
          '-o',
          path('next.json'),
          '--json',
        ),
      );
      expect(misfit.axis).toBeLessThan(0.01);
    }
    await succeed('run', path('next.json'), '--twin', 'nstxu', '-o', path('next.h5'));
    const { values } = await openOutput(path('next.h5'));
    for (const name of ['IP', 'PSIRZ'])
      expect(values(name, 'dim_0')[0]).toBeCloseTo(1e3 * equilibrium.time, 9);
    expect(values('IP')[0] / equilibrium.ip_magnitude).toBeCloseTo(1, 4);
  },
);

test('a reconstruction names a faulty probe, and fits once it is left out', async () => {
  const [signals]: any[] = structuredClone(await EXAMPLE_SHOT.load());
  signals.probes.MPI1A139[0] *= -1;
  signals.ip = signals.ip.map(String);
  const given = ['reconstruct', save('signals.json', signals), '--twin', 'd3d2024', '--no-errors'];
  expect((await cli(...given)).stderr).toMatch(/MPI1A139 is \d+ standard errors/);

  const { slices } = JSON.parse(
    await succeed(...given, '--without', 'MPI1A139', '--json', '-o', path('fit.h5')),
  );
  // EFIT finds 2.953 with that probe sound.
  expect(slices[0].figures.q95).toBeCloseTo(2.953, 1);
  expect(slices[0].warnings).toEqual([]);
  expect(readGeqdsk(await readImasGeqdsk(path('fit.h5'), 0), 'fit').facts.time).toBe(2.4);

  expect((await cli(...given, '--without', 'MPI1A193')).stderr).toContain('no "MPI1A193" to leave out');
  expect((await cli(...given.with(3, 'nstxu'))).stderr).toContain('which is no coil of NSTX-U');
});

test('a machine comes back from both IMAS exports', { tags: ['long'] }, async () => {
  await succeed(
    'export',
    await shortRun('parts'),
    '--omas',
    path('parts-omas.h5'),
    '--imas',
    path('parts.nc'),
  );
  const { coils, passives, flux_loops, probes } = await loadMachine('nstxu');
  const rounded = (value: unknown) =>
    JSON.parse(
      JSON.stringify(value, (_, each) => (typeof each === 'number' ? Number(each.toFixed(9)) : each)),
    );
  const byDirection = ({ angle_deg, ...probe }: (typeof probes)[0]) => ({
    ...probe,
    along: [Math.cos, Math.sin].map((part) => part((angle_deg * Math.PI) / 180)),
  });
  for (const name of ['parts-omas.h5', 'parts.nc']) {
    await succeed('import', path(name), '--as-machine', '-o', path('machine.json'));
    const read = JSON.parse(readFileSync(path('machine.json'), 'utf8'));
    expect(rounded(read.coils)).toEqual(
      rounded(coils.map(({ name, resistance, parts }) => ({ name, resistance, parts }))),
    );
    expect(rounded([read.passives, read.flux_loops, read.probes.map(byDirection)])).toEqual(
      rounded([passives, flux_loops, probes.map(byDirection)]),
    );
  }
});
