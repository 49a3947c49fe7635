import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { type WholeRun as Run, runInput } from '../../bench/runInput';
import { solverFor } from '../../bench/solvers';
import { isMet, judge } from '../../bench/validation/scenarios';
import { readScenario } from '../../src/formats/scenario';
import { Scalar, slice } from '../../src/solver/frame';
import { loadPreset, loadPresets, TWINS } from '../../src/twins';
import { EXAMPLE_SCENARIOS, loadExampleScenario } from '../../src/twins/scenarios';
import { butSaturation } from '../support/warnings';

const run = async (twin: string, key?: string) =>
  runInput(await solverFor(twin), (await loadPreset(twin, key)).input);
const trace = ({ frames }: Run, scalar: number) => frames.map((frame) => frame[scalar]);
const last = <T>(values: T[]) => values[values.length - 1];
const drift = (values: number[]) => Math.max(...values.map((value) => Math.abs(value - values[0])));
const relativeDrift = (values: number[]) => drift(values) / Math.abs(values[0]);

/** Pegasus-III has no solenoid, and the ISTTOK twin no iron core. */
const WITHOUT_TRANSFORMER = ['isttok2024', 'pegasus'];

function expectRealCoils(result: Run) {
  // A falling plasma induces more than the supplies' volts in coils whose currents are prescribed.
  const isInduced = (warning: string) => result.failure && warning.includes('passes a limit on voltage');
  expect(butSaturation(result.warnings).filter((warning) => !isInduced(warning))).toEqual([]);
  for (const field of [Scalar.artificialRadialField, Scalar.artificialVerticalField])
    expect(trace(result, field).every((value) => value === 0)).toBe(true);
}

const hasArtificialVoltage = (result: Run) =>
  trace(result, Scalar.artificialVoltage).some((value) => value !== 0);

async function finished(twin: string, key?: string) {
  const result = await run(twin, key);
  expect(result.failure).toBeUndefined();
  expectRealCoils(result);
  expect(hasArtificialVoltage(result)).toBe(WITHOUT_TRANSFORMER.includes(twin));
  return result;
}

describe('the first preset', { timeout: 60_000 }, () => {
  test.each(TWINS)('of $key holds a believable plasma with real coils', async ({ key }) => {
    const result = await finished(key);
    const { frames, input } = result;
    const [first] = frames;
    const minorRadius = first[Scalar.minorRadius];
    const duration = frames.length * input.time_step;
    expect(input.kinetics_mode).toBe(3);
    expect(frames.length).toBeGreaterThanOrEqual(1000);
    expect(duration).toBeGreaterThanOrEqual(0.01);
    if (first[Scalar.growthRate] > 0) expect(duration * first[Scalar.growthRate]).toBeGreaterThan(5);

    // DIII-D's is a published example: its targets lie 6 cm from its start, and its solenoid stands still.
    const slack = key === 'd3d2024' ? 4 : 1;
    expect(drift(trace(result, Scalar.axisR))).toBeLessThan(slack * 0.05 * minorRadius);
    expect(drift(trace(result, Scalar.axisZ))).toBeLessThan(slack * 0.05 * minorRadius);
    expect(relativeDrift(trace(result, Scalar.ip))).toBeLessThan(slack * 0.05);
    // Its heating also takes it into H-mode.
    if (key !== 'd3d2024') expect(relativeDrift(trace(result, Scalar.storedEnergy))).toBeLessThan(0.2);

    const greenwaldDensity = (1e14 * first[Scalar.ip]) / (Math.PI * minorRadius ** 2);
    expect(Math.max(...trace(result, Scalar.averageDensity))).toBeLessThan(0.8 * greenwaldDensity);
    expect(Math.min(...trace(result, Scalar.q95))).toBeGreaterThan(2.3);

    // A balanced double null keeps to one X-point.
    const heights = frames.filter((frame) => frame[Scalar.diverted]).map((frame) => frame[Scalar.xPoint1Z]);
    const jumps = heights.filter((z, i) => i > 0 && Math.abs(z - heights[i - 1]) > minorRadius);
    expect(jumps.length).toBeLessThanOrEqual(key === 'd3d2024' ? 2 : 0);
  });
});

test.each(TWINS)(
  "each preset of $key but the vendor's example starts from a realistic density",
  async ({ key }) => {
    for (const { input, description } of await loadPresets(key)) {
      if (description.includes('Next Step Fusion')) continue;
      const { frames, layout } = runInput(await solverFor(key), { ...input, steps_num: 1 });
      const peaking = frames[0][layout.electronDensity.offset] / frames[0][Scalar.averageDensity];
      expect(peaking).toBeGreaterThan(1.2);
      expect(peaking).toBeLessThan(2);
    }
  },
);

test.for(EXAMPLE_SCENARIOS)(
  'the whole discharge of $twin meets its scenario',
  { tags: ['long'], timeout: 60_000 },
  async ({ key, twin }) => {
    const { input } = await loadPreset(twin, 'whole-discharge');
    expect(isMet(await judge(readScenario(await loadExampleScenario(key)), input))).toBe(true);
  },
);

describe('the other presets', { timeout: 60_000 }, () => {
  const coil = ({ frames, layout }: Run, index: number) =>
    frames.map((frame) => slice(frame, layout.coilCurrents)[index]);

  test.each([
    ['d3d2024', 'feedback-off'],
    ['iter', 'vertical-displacement'],
    ['nstxu', 'vertical-displacement'],
  ])('%s, %s: the plasma is lost vertically', async (twin, key) => {
    const result = await run(twin, key);
    // The wall may peel it away.
    expectRealCoils({
      ...result,
      warnings: result.warnings.filter((text) => !text.startsWith('q95 is below 2')),
    });
    expect(['wall-contact', 'vertical-instability']).toContain(result.failure?.cause);
    const height = trace(result, Scalar.axisZ);
    const whole = drift(height);
    expect(whole).toBeGreaterThan(0.5 * result.frames[0][Scalar.minorRadius]);
    expect(drift(height.slice(0, height.length / 2))).toBeLessThan(0.25 * whole);
  });

  test('the solenoid ramps the current, which enters from the edge', async () => {
    const result = await finished('d3d2024', 'current-ramp');
    const ip = trace(result, Scalar.ip);
    for (const [step, wanted] of [
      [100, 0.7e6],
      [450, 0.95e6],
      [800, 1.2e6],
      [1000, 1.2e6],
    ])
      expect(Math.abs(ip[step] / wanted - 1)).toBeLessThan(0.03);
    const solenoid = coil(result, 0);
    expect(last(solenoid)).toBeLessThan(solenoid[0] - 10e3);
    for (const scalar of [Scalar.internalInductance, Scalar.q95])
      expect(result.frames[800][scalar]).toBeLessThan(0.8 * result.frames[0][scalar]);
    expect(relativeDrift(trace(result, Scalar.minorRadius))).toBeLessThan(0.05);
  });

  test('a heating pulse raises the stored energy, which then falls back', async () => {
    const energy = trace(await finished('d3d2024', 'heating-pulse'), Scalar.storedEnergy);
    const peak = Math.max(...energy);
    expect(relativeDrift(energy.slice(0, 100))).toBeLessThan(0.1);
    expect(peak).toBeGreaterThan(1.6 * energy[0]);
    expect(energy[500]).toBeGreaterThan(0.98 * peak);
    expect(last(energy)).toBeLessThan(1.15 * energy[0]);
  });

  test('a limited plasma stretches and becomes diverted, once', async () => {
    const result = await finished('d3d2024', 'limited-to-diverted');
    const diverted = trace(result, Scalar.diverted);
    const change = diverted.indexOf(1);
    expect(change).toBeGreaterThan(200);
    expect(diverted.slice(change)).not.toContain(0);
    const [start, end] = [result.frames[0], last(result.frames)];
    expect(end[Scalar.xPoint1Z]).toBeLessThan(-1);
    expect(end[Scalar.elongation]).toBeGreaterThan(start[Scalar.elongation] + 0.3);
    expect(end[Scalar.growthRate]).toBeGreaterThan(1.5 * start[Scalar.growthRate]);
  });

  test('the boundary passes from the lower X-point to the upper, through a double null', async () => {
    const result = await finished('d3d2024', 'lower-to-upper-null');
    const height = trace(result, Scalar.xPoint1Z);
    expect(trace(result, Scalar.diverted)).not.toContain(0);
    expect(Math.max(...height.slice(0, 300))).toBeLessThan(-1);
    expect(Math.min(...height.slice(700))).toBeGreaterThan(1);
    const middle = result.frames[500];
    const depth = middle[Scalar.psiAxis] - middle[Scalar.psiSeparatrix];
    expect(Math.abs(middle[Scalar.psiXPoint2] - middle[Scalar.psiSeparatrix]) / depth).toBeLessThan(0.01);
  });

  test('under voltage control, feedback lifts the axis and brings it back', async () => {
    const result = await finished('d3d2024', 'voltage-control');
    const height = trace(result, Scalar.axisZ);
    expect(result.input.control_mode).toBe(1);
    expect(height[500] - height[0]).toBeCloseTo(0.03, 2);
    expect(last(height)).toBeCloseTo(height[0], 2);
    expect(relativeDrift(trace(result, Scalar.ip))).toBeLessThan(0.03);
  });

  test('heating brings on an H-mode, once, and its pedestal drives current at the edge', async () => {
    const result = await finished('d3d2024', 'h-mode');
    const mode = trace(result, Scalar.hMode);
    const change = mode.indexOf(1);
    expect(change).toBeGreaterThan(100);
    expect(mode.slice(change)).not.toContain(0);
    const edge = (step: number) => slice(result.frames[step], result.layout.bootstrapCurrentDensity).at(-3)!;
    expect(edge(1000)).toBeGreaterThan(5 * edge(0));
    expect(relativeDrift(trace(result, Scalar.ip))).toBeLessThan(0.03);
  });

  test.each(['iter', 'sparc'])('%s burns on real coils', async (twin) => {
    const result = await finished(twin, 'burning-plasma');
    expect(Math.min(...trace(result, Scalar.fusionGain))).toBeGreaterThan(6);
    expect(relativeDrift(trace(result, Scalar.ip))).toBeLessThan(0.03);
  });

  test('passive coils oppose a plasma that moves toward them', async () => {
    const result = await finished('dtt', 'passive-divertor-coils');
    const height = trace(result, Scalar.axisZ);
    expect(last(height) - height[0]).toBeCloseTo(-0.03, 2);
    expect(result.input.passive_coils).toHaveLength(4);
    for (const index of result.input.passive_coils) {
      const current = coil(result, index);
      expect(current[0]).toBe(0);
      // Against the trend that the solenoid's ramp induces.
      expect(current[300]).toBeLessThan(3 * current[100] - 300);
      expect(current[1000]).toBeGreaterThan(current[400]);
    }
  });
});

test('the manual lists every preset', async () => {
  const rows = readFileSync('docs/machines.md', 'utf8').matchAll(/^\| `(\w+)` +\| `([\w-]+)`/gm);
  const presets = await Promise.all(
    TWINS.map(async (twin) => (await loadPresets(twin.key)).map(({ key }) => [twin.key, key])),
  );
  expect(Array.from(rows, (row) => row.slice(1))).toEqual(presets.flat());
});
