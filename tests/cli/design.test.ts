import { existsSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { isMet, judge } from '../../bench/validation/scenarios';
import { readScenario } from '../../src/formats/scenario';
import { design, loadMachine, starterScenario, startRun, type Point } from '../../src/library';
import { offsetFromCurve } from '../../src/model/geometry/curves';
import { distance } from '../../src/model/geometry/outline';
import { cli, scratchFolder } from '../support/cli';
import { SHORT_SCENARIO } from '../support/scenarios';

const { path, save } = scratchFolder();
const read = (file: string) => JSON.parse(readFileSync(path(file), 'utf8'));
const designed = (change: object) => design({ scenario: { ...SHORT_SCENARIO, ...change } });
const file = (change: object = {}) =>
  save(`${crypto.randomUUID()}.json`, JSON.stringify({ ...SHORT_SCENARIO, ...change }));

test("the command writes the library's input, whose own run meets the scenario", async () => {
  const [{ code, stdout }, { input, pulse, ...report }] = await Promise.all([
    cli('design', file(), '-o', path('input.json'), '--json'),
    designed({}),
  ]);
  expect([code, JSON.parse(stdout), read('input.json')]).toEqual([
    0,
    report,
    JSON.parse(JSON.stringify(input)),
  ]);
  expect(report).toMatchObject({ status: 'done', reason: null });
  expect(pulse!.samples.at(-1)!.time).toBe(0.3);
  expect(isMet(await judge(readScenario(SHORT_SCENARIO), input))).toBe(true);
});

test('a bad scenario is named, and nothing is written', async () => {
  const { code, stdout } = await cli(
    'design',
    file({ limits: { F0A: { current: 1 } } }),
    '-o',
    path('never.json'),
    '--json',
  );
  expect([code, existsSync(path('never.json'))]).toEqual([1, false]);
  expect(JSON.parse(stdout)).toMatchObject({ status: 'failed', reason: expect.stringContaining('"F0A"') });
});

test('the starter of a machine file is met on it', async () => {
  const machine = save('machine.json', JSON.stringify({ ...(await loadMachine('hl3')), key: 'mine' }));
  expect((await cli('design', '--starter', '--machine', machine, '-o', path('starter.json'))).code).toBe(0);
  expect((await cli('design', path('starter.json'), '--machine', machine)).stdout).toContain(
    'The scenario is met.',
  );
}, 120_000);

test('locked and first currents are kept, also for a reversed plasma', async () => {
  const keyframes = SHORT_SCENARIO.keyframes.map((keyframe) => ({
    ...keyframe,
    ip: keyframe.ip && -keyframe.ip,
  }));
  const { status, pulse } = await designed({
    keyframes,
    locked: { F1A: 300 },
    first_currents: { ecoilA: -5000 },
  });
  const names = (await loadMachine('d3d2024')).coils.map(({ name }) => name);
  expect(status).toBe('done');
  expect(pulse!.samples[0].currents[names.indexOf('ecoilA')]).toBeCloseTo(-5000, 0);
  for (const { currents } of pulse!.samples) expect(currents[names.indexOf('F1A')]).toBeCloseTo(300, 0);
});

test("the wall starts with the ramp's currents, or with those given", async () => {
  async function firstWallCurrent(change: object) {
    const { input, status } = await designed(change);
    const run = await startRun({ twin: 'd3d2024', input: input! });
    const totals = Array.from(run, () => run.read('passive_currents').reduce((sum, each) => sum + each));
    return { status, first: totals[0], later: totals[20] };
  }
  const usual = await firstWallCurrent({});
  expect(usual.first / usual.later).toBeGreaterThan(0.5);
  expect(usual.first / usual.later).toBeLessThan(2);
  const given = await firstWallCurrent({ parameters: { separatrix: { start: { wallCurrents: 4e4 } } } });
  expect(given).toMatchObject({ status: 'done', first: expect.closeTo(4e4, 0) });
});

test.for([
  [{ shapes: { round: { r0: 1.7, a: 0.4 } } }, /rests on the limiter, and this one is 2\d\d mm from it/],
  [{ shapes: { round: { r0: 1.5, a: 0.6 } } }, /shapes.round lies .* outside the limiter/],
  [
    { keyframes: SHORT_SCENARIO.keyframes.with(1, { time: 0.02, ip: 1.2e6 } as any) },
    /solenoid .* lacks the voltage/,
  ],
] as const)('%j fails with its reason', async ([change, words]) => {
  expect(await designed(change)).toMatchObject({ status: 'failed', reason: expect.stringMatching(words) });
});

test("the manual's example is met", async () => {
  const [, json] = /```json(.*?)```/s.exec(readFileSync('docs/scenarios.md', 'utf8'))!;
  expect(await design({ scenario: JSON.parse(json) })).toMatchObject({ status: 'done' });
});

test('a strike point that is asked for moves there', async () => {
  const starter = await starterScenario({ twin: 'hl3' });
  const outer = async (scenario: object) => {
    const { status, pulse } = await design({ scenario });
    return { status, at: pulse!.samples.at(-1)!.strike_points.at(-1)! };
  };
  const { at: free } = await outer(starter);
  const { limiter } = await loadMachine('hl3');
  const away: Point = [free[0] + 0.04, free[1] + 0.04];
  const [dr, dz] = offsetFromCurve(away, limiter);
  const wanted: Point = [away[0] - dr, away[1] - dz];
  const aimed = await outer({
    ...starter,
    shapes: { main: { ...starter.shapes.main, strike_points: [wanted] } },
  });
  expect(distance(free, wanted)).toBeGreaterThan(0.02);
  expect([aimed.status, distance(aimed.at, wanted) < 0.5 * distance(free, wanted)]).toEqual(['done', true]);
}, 120_000);

test('a design can be stopped', async () => {
  const stop = new AbortController();
  const { status, input } = await design({
    scenario: SHORT_SCENARIO,
    signal: stop.signal,
    onProgress: () => stop.abort(),
  });
  expect([status, input]).toEqual(['failed', null]);
});
