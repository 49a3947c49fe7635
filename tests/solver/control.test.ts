// Supplies, sensors, shape quantities and loops do what docs/control.md says.
import { readFileSync } from 'node:fs';
import { mean, range } from 'es-toolkit';
import { describe, expect, test } from 'vitest';
import { formatGeqdsk } from '../../src/formats/geqdsk/geqdsk';
import { restoreRun, simulate, startRun } from '../../src/library';
import { loadMachine, loadPreset } from '../../src/twins';
import { parseGeqdsk, type Geqdsk } from '../support/geqdsk';

const twin = 'd3d2024';
const names = (await loadMachine(twin)).coils.map(({ name }) => name);

async function request(own: any, changes: object = {}, preset = 'heating-pulse', of = twin) {
  const { input }: any = await loadPreset(of, preset);
  const separatrix = { ...input.separatrix, ...own };
  return { twin: of, input: { ...input, steps: input.steps.slice(0, 1), separatrix, ...changes } };
}

/** Each step's results. */
async function history(...args: Parameters<typeof request>) {
  const run = await startRun(await request(...args));
  const steps: any[] = Array.from(run, () => structuredClone(run.results()));
  expect(run.failure).toBeUndefined();
  return { run, steps, end: steps.at(-1) };
}

describe('a supply under voltage control', () => {
  const [coil, timeStep] = [names.indexOf('F8A'), 1e-4];

  /** What reaches the coil when 100 V more are asked for from step 3 on. */
  async function answer(supply: object, supplyLimits = 'all') {
    const run = await startRun(
      await request({ supplies: { F8A: supply }, supplyLimits }, { time_step: timeStep }, 'voltage-control'),
    );
    const signals = run.spec.signals as any;
    const first: number[] = signals.values?.[0] ?? signals;
    const volts = range(30).map((step) => {
      expect(run.step({ signals: first.with(coil, first[coil] + (step >= 3 ? 100 : 0)) })).toBe(true);
      return run.read('coil_voltages')[coil] - first[coil];
    });
    return { volts, run, first: first[coil] };
  }

  test('follows late by its delay', async () => {
    const [ideal, late] = [await answer({}), await answer({ delay: 5 * timeStep })];
    range(25).forEach((step) => expect(late.volts[step + 5]).toBeCloseTo(ideal.volts[step], 0));
  });

  test('falls behind by the area of its lag, and of its slew', async () => {
    const area = async (supply: object) =>
      timeStep * (await answer(supply)).volts.reduce((sum, volts) => sum + volts);
    const ideal = await area({});
    expect((ideal - (await area({ lag: 3e-4 }))) / (100 * 3e-4)).toBeCloseTo(1, 0.6);
    expect((ideal - (await area({ slew: 5e4 }))) / ((100 * 100) / 5e4 / 2)).toBeCloseTo(1, 0.8);
  });

  test('clips a signal only if asked to, and else names the coil, time and excess', async () => {
    const { first } = await answer({});
    const voltage = [-1e3, Math.max(0, first) + 40];
    const [clipped, given] = [await answer({ voltage }), await answer({ voltage }, 'feedback')];
    expect(clipped.volts.at(-1)! + first).toBeCloseTo(voltage[1], 6);
    expect(clipped.run.warnings.join()).toMatch(/saturated.*F8A/);
    expect(given.volts.at(-1)).toBeCloseTo(100, 6);
    expect(given.run.warnings.join()).toMatch(/run as given: F8A by [\d.]+ V beyond its .* at /);
  });

  test('shorts its coil once it has failed', async () => {
    const { volts, first } = await answer({ failsAt: 1e-3 });
    expect(volts[8]).toBeCloseTo(100, 6);
    expect(volts[12] + first).toBeCloseTo(0, 6);
  });
});

test('a move of 3 cm stays within the volts of the supplies', async () => {
  const { z_control_ref: z }: any = (await loadPreset(twin, 'heating-pulse')).input;
  const peak = async (supplyLimits: string) => {
    const { steps } = await history(
      { supplyLimits, supplies: { '*': { voltage: 600 } } },
      { z_control_ref: z + 3, steps_num: 300, time_step: 1e-4 },
    );
    expect(100 * steps.at(-1).zmaxis).toBeCloseTo(z + 3, 0);
    return Math.max(...steps.flatMap((step) => [...step.coil_voltages].map(Math.abs)));
  };
  expect(await peak('none')).toBeGreaterThan(700);
  expect(await peak('feedback')).toBeLessThan(1.03 * 600);
});

describe('sensors', () => {
  const read = async (sensor: object, seed = 0) => {
    const { steps } = await history({ sensors: { li: sensor }, seed }, { steps_num: 200, time_step: 1e-4 });
    return { errors: steps.map(({ li, measured }) => measured[0] - li), steps };
  };

  test('add their offset, and noise that the seed repeats', async () => {
    const sensor = { noise: 0.01, offset: 0.5 };
    const { errors } = await read(sensor);
    expect(mean(errors)).toBeCloseTo(0.5, 2);
    expect(Math.sqrt(mean(errors.map((error) => (error - 0.5) ** 2))) / 0.01).toBeCloseTo(1, 0.5);
    expect((await read(sensor)).errors).toEqual(errors);
    expect((await read(sensor, 1)).errors).not.toEqual(errors);
  });

  test('are late by their delay, and keep their last reading once they fail', async () => {
    const { steps } = await read({ delay: 1e-3, failsAt: 0.01 });
    expect(steps[50].measured[0]).toBeCloseTo(steps[40].li, 7);
    expect(steps[199].measured[0]).toBe(steps[110].measured[0]);
  });

  test('mislead the loop that reads them', async () => {
    const { steps, end } = await history(
      { sensors: { zmaxis: { offset: 0.005 } } },
      { steps_num: 60, time_step: 1e-3 },
    );
    const plain = await history({}, { steps_num: 60, time_step: 1e-3 });
    expect(steps[0].zmaxis).toBe(plain.steps[0].zmaxis);
    expect(end.zmaxis - plain.end.zmaxis).toBeCloseTo(-0.005, 3);
  });
});

test.each([
  ['a dead sensor', { sensors: { zmaxis: { failsAt: 0.002 } } }, 'the sensor of zmaxis had failed'],
  ['a long delay', { supplies: { '*': { delay: 0.01 } } }, 'delay of 10 ms'],
  ['weak supplies', { supplies: { '*': { voltage: 60 } } }, 'had saturated'],
])('a plasma that is lost to %s says so', async (_, own, words) => {
  const disturbances = { kick: { kind: 'displacement', time: 0.003, height: 0.02 } };
  const { status, reason } = await simulate(
    await request({ ...own, disturbances }, { steps_num: 300, time_step: 5e-4 }),
  );
  expect([status, reason]).toEqual(['failed', expect.stringContaining(words)]);
});

describe('shape quantities, against an exported G-EQDSK', () => {
  /** Lagrange's cubic through the nearest 4 × 4 nodes, less the boundary's flux. */
  function fluxBeyond(g: Geqdsk, [r, z]: number[]) {
    const weights = (x: number) =>
      range(4).map((k) => range(4).reduce((w, m) => (m === k ? w : (w * ((x % 1) + 1 - m)) / (k - m)), 1));
    const [x, y] = [((r - g.rleft) / g.rdim) * (g.nw - 1), ((z - g.zmid) / g.zdim + 0.5) * (g.nh - 1)];
    const at = (i: number, j: number) => g.psirz[(Math.floor(y) + j - 1) * g.nw + Math.floor(x) + i - 1];
    return (
      weights(y).reduce(
        (sum, wy, j) => sum + wy * weights(x).reduce((row, wx, i) => row + wx * at(i, j), 0),
        0,
      ) - g.sibry
    );
  }
  function crossings(g: Geqdsk, from: number[], to: number[]) {
    const count = Math.ceil(Math.hypot(to[0] - from[0], to[1] - from[1]) / 1e-4);
    const points = range(count + 1).map((k) => from.map((start, i) => start + ((to[i] - start) * k) / count));
    const outside = points.map((point) => fluxBeyond(g, point) > 0);
    return points.filter((_, k) => k > 0 && outside[k] !== outside[k - 1]);
  }
  const apart = (a: number[], b: number[]) => Math.hypot(a[0] - b[0], a[1] - b[1]);

  test.each([
    ['d3d2024', 'heating-pulse'],
    ['iter', 'burning-plasma'],
    ['nstxu', 'ohmic-single-null'],
  ])('%s: gaps and strike points are within 2 mm', async (of, preset) => {
    const { limiter, nominal } = await loadMachine(of);
    const toward = [nominal.r0, 0.05];
    const places = limiter.filter(([, z]) => z > -0.5 * nominal.a && z < 1.2 * nominal.a).slice(0, 8);
    const gaps = Object.fromEntries(places.map((from, i) => [`g${i}`, { from, toward }]));
    const { run, end } = await history({ gaps, fluxPoints: { there: toward } }, { steps_num: 3 }, preset, of);
    const g = parseGeqdsk(formatGeqdsk(run.equilibrium(), 'test'));
    expect(places.length).toBeGreaterThan(2);
    places.forEach((from, i) =>
      expect(Math.abs(end.gaps[4 + i] - apart(from, crossings(g, from, toward).at(-1)!))).toBeLessThan(2e-3),
    );
    const onWall = g.limiter.slice(1).flatMap((to, i) => crossings(g, g.limiter[i], to));
    for (const strike of [
      [end.rstrike_in, end.zstrike_in],
      [end.rstrike_out, end.zstrike_out],
    ])
      expect(Math.min(...onWall.map((point) => apart(point, strike)))).toBeLessThan(2e-3);
    expect(end.rstrike_in).toBeLessThan(end.rstrike_out);
    expect(Math.abs(end.point_fluxes[0]) / Math.abs(fluxBeyond(g, toward) + g.sibry)).toBeCloseTo(1, 3);
  });
});

describe('loops', () => {
  const slow = { time_step: 0.005, steps_num: 161 };

  test('bring the density and the energy to their targets by their sources', async () => {
    const shape = { position: 0.3, halfWidth: 0.3, degree: 2 };
    const sources = {
      gas: { kind: 'fuelling', rate: 0, ...shape },
      wave: { kind: 'heating', power: 0, species: 'electrons', ...shape },
    };
    const [first] = (await history({}, { steps_num: 1 })).steps;
    const [density, energy] = [1.2 * first.edens_avg, 1.5 * first.stored_energy];
    const controllers = {
      current: {},
      shape: {},
      density: { source: 'gas', most: 1e22, target: density },
      energy: { source: 'wave', most: 2e7, target: energy },
    };
    const { end } = await history({ sources, controllers }, { ...slow, density_mode: 0 });
    expect(end.edens_avg / density).toBeCloseTo(1, 1.5);
    expect(end.stored_energy / energy).toBeCloseTo(1, 1.5);
  });

  test.each([1, -1])('follow a waveform of current with the solenoid, for a sign of %d', async (sign) => {
    const { spec } = await startRun(
      await request({ controllers: { current: {}, shape: {} } }, { ...slow, steps_num: 61 }),
    );
    const [ip, signals] = [
      sign * spec.start.plasmaCurrent,
      (spec.signals as any).values?.[0] ?? spec.signals,
    ];
    const current = { target: { times: [0, 0.15], values: [ip, 1.05 * ip] } };
    const run = await startRun({
      twin,
      spec: {
        ...spec,
        start: { ...spec.start, plasmaCurrent: ip },
        imposed: {},
        signals: signals.map((signal: number) => sign * signal),
        controllers: { ...spec.controllers, current },
      },
    });
    const gaps = Array.from(run, () => run.read('gaps')[0]);
    expect(run.failure).toBeUndefined();
    expect(run.read('ip') / ip).toBeCloseTo(1.05, 2);
    expect(gaps.at(-1)).toBeCloseTo(gaps[0], 2);
  });

  test('a restored run goes on to the bit, with its delays, noise and own states', async () => {
    const own = { trim: { kind: 'pid', rows: [{ input: 'li', output: 'signals.F1A', p: 10, i: 1e3 }] } };
    const settings = {
      controllers: { current: {}, shape: {}, own },
      supplies: { '*': { delay: 2e-4 } },
      sensors: { li: { noise: 0.01 } },
    };
    const run = await startRun(await request(settings, { time_step: 1e-4 }));
    range(20).forEach(() => run.step());
    const copy = await restoreRun(await run.save());
    for (const each of [run, copy]) range(20).forEach(() => each.step());
    expect([copy.steps, copy.results()]).toEqual([40, run.results()]);
  });
});

test("the linear model's disturbance of βp moves the plasma as a drop of pressure does", async () => {
  const changes = { steps_num: 3, time_step: 1e-5 };
  const plain = await history({}, changes);
  const { end } = await history(
    { disturbances: { drop: { kind: 'pressureDrop', time: 1e-5, share: 0.05 } } },
    changes,
  );
  const { F, output_names, disturbance_names } = plain.run.linearModel();
  const slope = (name: string) => F[output_names.indexOf(name)][disturbance_names.indexOf('betap')];
  expect(slope('betap')).toBeCloseTo(1, 1);
  expect((end.rmaxis - plain.end.rmaxis) / (end.betap - plain.end.betap) / slope('rmaxis')).toBeCloseTo(
    1,
    0.5,
  );
  expect(plain.run.plant()).toBe(plain.run.plant());
});

test.each([
  [{ supplies: { F99: { delay: 1e-3 } } }, 'F99'],
  [{ sensors: { height: { noise: 1 } } }, 'height'],
  [{ controllers: { shape: { gaps: { left: 0.1 } } } }, 'left'],
  [{ controllers: { energy: { source: 'none', most: 1 } } }, 'source'],
  [
    {
      controllers: {
        own: { k: { kind: 'stateSpace', inputs: ['ip'], outputs: ['signals.F1A'], D: [[1, 2]] } },
      },
    },
    'D',
  ],
  [
    {
      controllers: {
        own: { k: { kind: 'pid', sampleTime: 1.5e-4, rows: [{ input: 'ip', output: 'signals.F1A' }] } },
      },
    },
    'sampleTime',
  ],
])('%j is refused by name', async (own, word) => {
  await expect(startRun(await request(own, { time_step: 1e-4 }))).rejects.toThrow(word);
});

describe('the manual', () => {
  const examples = [...readFileSync('docs/control.md', 'utf8').matchAll(/```json(.*?)```/gs)].map(
    ([, json]) => JSON.parse(json),
  );

  test.each(examples)('runs its example %#', async (own) => {
    const { status, reason } = await simulate(await request(own, { steps_num: 101 }));
    expect([status, reason]).toEqual(['done', null]);
  });

  test('closes a loop that holds the current better', async () => {
    const { steps }: any = (await loadPreset(twin, 'heating-pulse')).input;
    const worst = async (own: object) =>
      Math.max(...(await history(own, { steps })).steps.map(({ ip }) => Math.abs(ip - 1e6)));
    expect(await worst(examples[0])).toBeLessThan(0.5 * (await worst({})));
  });
});
