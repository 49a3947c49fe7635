import { describe, expect, test } from 'vitest';
import { lumpedSpec } from '../../bench/cases/solve';
import { runInput, strictStep } from '../../bench/runInput';
import { currentSignals, kineticPlasma } from '../../bench/settings';
import { plasmaModule, solverFor } from '../../bench/solvers';
import { loadCase } from '../../bench/validation/referenceCases';
import { ringMachine } from '../../bench/validation/ringMachine';
import { distanceToCurve, type Point } from '../model/geometry/curves';
import { targetShape } from '../model/geometry/targetShape';
import { loadPreset } from '../twins';
import { Scalar, slice } from './frame';
import { Solver } from './solver';

const MU0 = 4e-7 * Math.PI;
const solver = await solverFor('d3d2024');
const { input, expected } = await loadCase('static', 'd3d-lsn');
const settings = lumpedSpec(solver, input, 'current');
const { start } = settings;
const signalsOf = (amperes: number[]) => currentSignals(solver.machine, amperes);
const signals = signalsOf(input.coil_currents);
/** With one coil's current changed by some amperes per turn. */
const nudgedBy = (amperes: number) =>
  signalsOf(input.coil_currents.with(8, input.coil_currents[8] + amperes));

test('taking the linear model leaves a run as it was, to the bit', () => {
  const framesOf = (linearise: boolean) => {
    const run = solver.start({ ...settings, plasma: kineticPlasma(1500, 30) });
    return [0, 1, 2, 3].map((step) => {
      const frame = strictStep(run, { signals }).slice();
      if (linearise && step === 1) expect(run.linearModel().A).toHaveLength(55 + 12);
      return [frame, run.frame.slice()];
    });
  };
  expect(framesOf(true)).toEqual(framesOf(false));
});

test.for([0, 1e-5, 1e-3])('a wall laid twice, %f m apart, has twice the time constant', (gap) => {
  const { passives } = solver.machine;
  const copies = passives.map((passive) => ({
    ...passive,
    polygon: passive.polygon.map(([r, z]): [number, number] => [r + gap, z + gap]),
  }));
  const doubled = new Solver(plasmaModule, { ...solver.machine, passives: [...passives, ...copies] });
  const times = doubled.wallTimes();
  expect(times.every((time) => time > 0)).toBe(true);
  expect(times[0] / solver.wallTimes()[0]).toBeCloseTo(2, 1);
  const run = doubled.start(settings);
  const heights = Array.from({ length: 20 }, () => strictStep(run, { signals })[Scalar.axisZ]);
  expect(heights[19]).toBeCloseTo(heights[0], 3);
});

describe('inductances', () => {
  const coil = (r: number, z: number, side: number) => ({
    name: 'coil',
    resistance: 1,
    signal_turns: 1,
    parts: [{ r, z, width: side, height: side, turns: 1 }],
  });
  // An L of three squares, listed clockwise, and the same squares as a coil's parts.
  const polygon: [number, number][] = [[3, 0], [3, 0.2], [3.1, 0.2], [3.1, 0.1], [3.2, 0.1], [3.2, 0]]; // prettier-ignore
  const squares = [coil(3.05, 0.05, 0.1), coil(3.05, 0.15, 0.1), coil(3.15, 0.05, 0.1)];
  const machine = {
    ...ringMachine(1.5, 2.5, 0.5),
    coils: [
      coil(2, 1, 0.01),
      coil(0.01, 2.5, 1e-4),
      { ...squares[0], parts: squares.map(({ parts }) => ({ ...parts[0], turns: 1 / 3 })) },
    ],
    passives: [{ name: 'L', polygon, resistivity: 1e-6 }],
  };
  const rings = new Solver(plasmaModule, machine, 33);

  test("a thin ring has Maxwell's inductance, from the geometric mean distance of a square", () => {
    expect(rings.inductance(0, 0) / (MU0 * 2 * (Math.log(16 / 0.0044705) - 2))).toBeCloseTo(1, 3);
  });

  test('a small loop links the field on the axis of a coil', () => {
    const teslaPerAmpere = (MU0 * 4) / (2 * Math.hypot(2, 1.5) ** 3);
    expect(rings.inductance(0, 1) / (teslaPerAmpere * Math.PI * 1e-4)).toBeCloseTo(1, 3);
  });

  test('a concave polygon equals the rectangles that make it up', () => {
    expect(rings.inductance(3, 3) / rings.inductance(2, 2)).toBeCloseTo(1, 2);
    expect(rings.inductance(3, 0) / rings.inductance(2, 0)).toBeCloseTo(1, 4);
  });
});

describe('the inverse solve', () => {
  const outline = expected.boundary as Point[];
  const xPoints = expected.x_points as Point[];

  test.each([1, -1])("recovers FreeGSNKE's plasma from its boundary, for a current of sign %i", (sign) => {
    const request = { ...start, plasmaCurrent: sign * input.ip };
    const fit = solver.fitShape({ ...request, outline, xPoints });
    if (!fit.ok) throw new Error(fit.reason);
    expect(fit.error).toBeLessThan(0.01);
    const frame = strictStep(solver.start({ ...settings, start: request }), {
      signals: signalsOf(fit.coilCurrents),
    });
    // The fit reports what a run from it has.
    expect(fit.q95 / frame[Scalar.q95]).toBeCloseTo(1, 3);
    expect(fit.internalInductance / frame[Scalar.internalInductance]).toBeCloseTo(1, 3);
    expect(fit.equilibrium.psiAxis / frame[Scalar.psiAxis]).toBeCloseTo(1, 3);
    expect(
      distanceToCurve([frame[Scalar.axisR], frame[Scalar.axisZ]], [expected.axis as Point]),
    ).toBeLessThan(0.003);
    expect(distanceToCurve([frame[Scalar.xPoint1R], frame[Scalar.xPoint1Z]], xPoints)).toBeLessThan(0.01);
  });

  test('keeps within limits that bind, at some cost to the shape', () => {
    const free = solver.fitShape({ ...start, outline, xPoints });
    if (!free.ok) throw new Error(free.reason);
    const limit = 0.8 * Math.max(...free.coilCurrents.slice(2).map(Math.abs));
    const limits = signals.map((_, i) => (i < 2 ? { min: -8000, max: -8000 } : { min: -limit, max: limit }));
    const bound = solver.fitShape({ ...start, outline, xPoints, limits });
    if (!bound.ok) throw new Error(bound.reason);
    expect(bound.coilCurrents.slice(0, 2)).toEqual([-8000, -8000]);
    expect(Math.max(...bound.coilCurrents.slice(2).map(Math.abs))).toBeCloseTo(limit, 6);
    expect(bound.error).toBeLessThan(0.03);
  });

  test('makes a double null from shape parameters', () => {
    const half = { elongation: 1.85, triangularity: 0.55, xPoint: true };
    const fit = solver.fitShape({
      ...start,
      ...targetShape({ r: 1.68, z: 0, minorRadius: 0.58, upper: half, lower: half }),
    });
    if (!fit.ok) throw new Error(fit.reason);
    const frame = strictStep(solver.start(settings), { signals: signalsOf(fit.coilCurrents) });
    expect(frame[Scalar.elongation]).toBeCloseTo(1.85, 1);
    expect(frame[Scalar.triangularity]).toBeCloseTo(0.55, 1);
    expect(frame[Scalar.xPoint1Z] + frame[Scalar.xPoint2Z]).toBeCloseTo(0, 1);
  });

  test.each([
    [{ outline: outline.map(([r, z]): Point => [r + 0.5, z]) }, /outside the limiter/],
    [{ limits: [{ min: 1, max: -1 }] }, /limit of ecoilA/],
    [{ limits: signals.map(() => ({ min: 0, max: 0 })) }, /No equilibrium/],
  ])('names what it cannot do', (change, reason) => {
    expect(solver.fitShape({ ...start, outline, xPoints, ...change })).toEqual({
      ok: false,
      reason: expect.stringMatching(reason),
    });
  });
});

describe('a run', () => {
  test('repeats to the bit on a solver that has done other work', async () => {
    const preset = { ...(await loadPreset('d3d2024')).input, steps_num: 30 };
    const fresh = runInput(new Solver(plasmaModule, solver.machine), preset);
    solver.vacuumCurrents(signals, [0.01]);
    expect(runInput(solver, preset).frames).toEqual(fresh.frames);
  });

  test('stays failed once it has failed', () => {
    const run = solver.start(settings);
    expect(run.step({ signals: signals.map(() => 0) })).toBe(false);
    expect(run.step({ signals })).toBe(false);
    expect([run.steps, run.failure?.cause]).toEqual([0, 'no-equilibrium']);
    expect(() => run.fluxFrame()).toThrow(/no equilibrium/);
  });

  test('falls at the growth rate that it reports', () => {
    const run = solver.start(settings);
    const rate = strictStep(run, { signals })[Scalar.growthRate];
    const nudged = nudgedBy(-0.2);
    const heights = Array.from({ length: 150 }, () => strictStep(run, { signals: nudged })[Scalar.axisZ]);
    const measured = Math.log((heights[149] - heights[119]) / (heights[119] - heights[89])) / 0.003;
    expect(Math.abs(measured / rate - 1)).toBeLessThan(0.05);
  });

  test('takes substeps by itself when its step is near the growth time', () => {
    const nudged = nudgedBy(-5);
    const [fine, coarse] = [100, 1].map((divisions) => {
      const run = solver.start({ ...settings, timeStep: 0.01 / divisions });
      const height = strictStep(run, { signals })[Scalar.axisZ];
      for (let step = 1; step <= 2 * divisions; step++) {
        const ramp = Math.min(1, step / divisions);
        strictStep(run, {
          signals: signals.map((current, i) => current + ramp * (nudged[i] - current)),
        });
      }
      return run.frame[Scalar.axisZ] - height;
    });
    expect(Math.abs(coarse / fine - 1)).toBeLessThan(0.1);
  });

  test('passes between an upper null, a lower null and the limiter as it falls', async () => {
    const { frames } = runInput(solver, (await loadPreset('d3d2024', 'feedback-off')).input);
    const shapes = frames.map((frame) => (frame[Scalar.diverted] ? Math.sign(frame[Scalar.xPoint1Z]) : 0));
    expect([shapes[0], shapes.includes(-1), shapes.at(-1)]).toEqual([1, true, 0]);
  });

  test('keeps its core frozen and its current free of ripples while the wall scrapes it', async () => {
    const { frames, layout } = runInput(solver, {
      ...(await loadPreset('d3d2024', 'feedback-off')).input,
      separatrix: { plasma: { mode: 'L' } },
    });
    const scraped = frames.find((frame) => frame[Scalar.axisZ] < -0.6)!;
    expect(Math.abs(scraped[Scalar.q0] / frames[0][Scalar.q0] - 1)).toBeLessThan(0.05);
    const density = slice(scraped, layout.currentDensity);
    expect(Math.max(...density.slice(1).map((value, i) => value - density[i]))).toBeLessThan(
      0.01 * density[0],
    );
  });

  test('has a bootstrap current near √ε·β_p of the total, and sawteeth that keep q on the axis up', () => {
    const run = solver.start({
      ...settings,
      timeStep: 0.02,
      controllers: { vertical: { kind: 'artificialField' } },
      plasma: kineticPlasma(1500, 30, { evolveTemperatures: false, evolveDensity: false }),
    });
    const controls = { imposed: { plasmaCurrent: input.ip } };
    const first = strictStep(run, controls).slice();
    const estimate =
      Math.sqrt(first[Scalar.minorRadius] / first[Scalar.geometricR]) * first[Scalar.poloidalBeta];
    expect(first[Scalar.bootstrapCurrent] / input.ip / estimate).toBeGreaterThan(0.3);
    expect(first[Scalar.bootstrapCurrent] / input.ip / estimate).toBeLessThan(1);
    for (let step = 0; step < 150; step++) strictStep(run, controls);
    const q = slice(run.frame, run.layout.q);
    expect(Math.min(...q)).toBeGreaterThan(0.85);
    expect(Math.min(...q)).toBeLessThan(1);
  });
});
