import { existsSync, readdirSync, readFileSync, appendFileSync } from 'node:fs';
import { csvParse } from 'd3-dsv';
import { type Dataset, File, ready } from 'h5wasm/node';
import { expect, test, vi } from 'vitest';
import { cli, runJson, scratchFolder, startCli } from '../support/cli';
import { SHORT_SCENARIO } from '../support/scenarios';

const { folder, path, save } = scratchFolder();
const BASE = ['--twin', 'd3d2024', '--preset', 'heating-pulse', '--set', 'steps_num=20'];
const settingsOf = (values: object) =>
  Object.entries(values).flatMap(([key, value]) => ['--set', `${key}=${value}`]);

async function scanJson(...args: string[]) {
  const { code, stdout, stderr } = await cli('scan', ...args, '--json');
  return { code, stderr, ...JSON.parse(stdout) };
}

test('each point is its single run to the bit, and failed runs are results', async () => {
  const { code, runs } = await scanJson(
    ...BASE,
    '--vary',
    'ip=0,5e5,1e6',
    '--vary',
    't_e_axis*=0.9:1.1:2',
    '-o',
    path('grid.h5'),
  );
  expect([code, runs.map(({ status }: any) => status)]).toEqual([
    0,
    ['failed', 'failed', 'failed', 'failed', 'done', 'done'],
  ]);
  expect(runs[0]).toMatchObject({ values: { ip: 0, 't_e_axis*': 0.9 }, cause: 'refused', final: null });
  for (const { values, status, reason, final, steps, warnings } of [runs[3], runs[5]])
    expect(await runJson(...BASE, ...settingsOf(values))).toMatchObject({
      status,
      reason,
      final,
      steps,
      warnings,
    });

  await ready;
  const file = new File(path('grid.h5'), 'r');
  const read = (name: string) => Array.from((file.get(name) as Dataset).value as Float64Array);
  expect(read('values/ip')).toEqual([0, 0, 5e5, 5e5, 1e6, 1e6]);
  expect(read('final/betan')).toEqual(runs.map(({ final }: any) => final?.betan ?? NaN));
  expect(read('reason')).toEqual(runs.map(({ reason }: any) => reason ?? ''));
  expect(read('traces/q95').slice(5 * 51, 5 * 51 + 21)).toEqual([...runs[5].traces.q95, NaN]);
  expect(runs[5].traces.q95[19]).toBeCloseTo(runs[5].final.q95, 4);
  file.close();
});

test('a scan that is killed goes on, and writes what an unbroken one does', async () => {
  const args = [
    'scan',
    '--twin',
    'nsfntt2024',
    '--set',
    'steps_num=5',
    '--vary',
    't_e_axis*=1~0.1',
    '--samples',
    '40',
    '--workers',
    '1',
  ];
  const journal = () =>
    readdirSync(folder)
      .filter((name) => name.endsWith('.resume'))
      .map(path)[0];
  const { child, ended } = startCli(...args, '-o', path('broken.csv'));
  await vi.waitUntil(() => journal() && readFileSync(journal(), 'utf8').split('\n').length > 4, {
    timeout: 60_000,
    interval: 5,
  });
  child.kill('SIGKILL');
  await ended;
  expect(existsSync(path('broken.csv'))).toBe(false);
  appendFileSync(journal(), '\n{"index":39,"val');

  expect((await cli(...args, '-o', path('broken.csv'))).stderr).toMatch(/Resuming: \d+ of 40/);
  await cli(...args.with(-1, '2'), '-o', path('whole.csv'));
  const text = readFileSync(path('broken.csv'), 'utf8');
  expect(text).toBe(readFileSync(path('whole.csv'), 'utf8'));
  expect(new Set(csvParse(text).map((row) => row['final.stored_energy'])).size).toBe(40);
  expect(journal()).toBeUndefined();
});

test(
  'a scan of a scenario designs each point, so another current keeps its shape and density',
  { tags: 'long' },
  async () => {
    const scenario = save('scenario.json', SHORT_SCENARIO);
    const { runs } = await scanJson(scenario, '--vary', 'ip=4e5,6e5');
    for (const { status, values, final } of runs) {
      expect(status).toBe('done');
      for (const [found, wanted] of [
        [final.ip, values.ip],
        [final.kappa, 1.2],
        [final.aminor, 0.6],
        [final.edens_avg, 1.8e19],
      ])
        expect(Math.abs(found / wanted - 1)).toBeLessThan(0.03);
    }
    await cli('design', scenario, '--set', 'ip=6e5', '-o', path('designed.json'));
    expect((await runJson(path('designed.json'), '--twin', 'd3d2024')).final).toEqual(runs[1].final);
  },
);

test.each([
  [
    ['--vary', 'ip=1e5:2e6:1000', '--vary', 'b_tor=1:2:1000'],
    /1,000,000 runs, which would take about \d+ \w+ on one core/,
  ],
  [['--vary', 'separatrix.plasma.confinement=1,2'], /must not have the key "confinement"/],
  [['--vary', 'ip=1e6,2e6', '--traces', 'betann'], /traces names "betann"/],
  [['--vary', 'ip=1e6,2e6', '-o', '/absent/folder/scan.csv'], /Cannot write/],
])('%j is refused before any run', async (args, reason) => {
  expect(await scanJson(...BASE, ...args)).toMatchObject({
    code: 1,
    status: 'failed',
    runs: [],
    reason: expect.stringMatching(reason),
  });
});
