// From a drawing to a plasma that runs, on machines that the code was not written for.
import { describe, expect, test } from 'vitest';
import { runInput } from '../../bench/runInput';
import { plasmaModule, solverFor } from '../../bench/solvers';
import { commission } from '../../src/design/commission';
import { designPreset } from '../../src/design/designPreset';
import { fitPlasma } from '../../src/design/fitPlasma';
import * as replica from '../../src/design/replica';
import { runTrial } from '../../src/design/trial';
import { loadInlineField } from '../../src/engine/fieldInline';
import { inputSpec } from '../../src/formats/nsfsim/inputSpec';
import { greatestDistance } from '../../src/model/geometry/curves';
import { windingsOf } from '../../src/model/machine';
import { newShape, type Drawing } from '../../src/model/replica/drawing';
import { exportDrawing, readDrawing } from '../../src/model/replica/file';
import { DEFAULT_PLASMA_SHAPE } from '../../src/model/replica/plasmaShape';
import { MAX_GROWTH_RATE } from '../../src/solver/bridge/codes';
import { Scalar } from '../../src/solver/frame';
import { Solver } from '../../src/solver/solver';
import { loadPreset } from '../../src/twins';
import { box, sketchedMachine } from '../support/drawnMachines';

const field = await loadInlineField();
const SLOW = { timeout: 120_000 };

function build(drawing: Drawing) {
  const { machine, goal } = replica.drawingToMachine(drawing);
  return { solver: new Solver(plasmaModule, machine), field, goal };
}

function fit(drawing: Drawing) {
  const { solver, goal } = build(drawing);
  return fitPlasma(solver, goal);
}

test("DIII-D, opened and used as a replica, gives its twin's equilibrium within 5 mm", SLOW, async () => {
  const [twin, preset] = [await solverFor('d3d2024'), await loadPreset('d3d2024')];
  const start = (solver: Solver, input: object) =>
    runTrial(solver, inputSpec(solver.machine, { ...input, steps_num: 1 })).plasma;
  const original = start(twin, preset.input);
  const drawing = readDrawing(
    JSON.stringify(exportDrawing(replica.machineToDrawing(twin.machine, original))),
  );
  const bench = build(drawing);
  const ancestor = { machine: twin.machine, preset };
  const { presets } = commission(bench, bench.goal, replica.isUntouched(drawing), ancestor);
  expect(presets.map(({ key }) => key)).toEqual([preset.key, 'fitted-plasma']);

  const again = start(bench.solver, presets[0].input);
  expect(greatestDistance(again.boundary, original.boundary)).toBeLessThan(0.005);
  expect(greatestDistance([again.map.axis], [original.map.axis])).toBeLessThan(0.005);
  // The drawing's own currents give that equilibrium too.
  const signals = replica.circuitsOf(drawing).map(({ current, signalTurns }) => current * signalTurns);
  const drawn = start(bench.solver, { ...preset.input, steps: [{ step: 0, signals }] });
  expect(greatestDistance(drawn.boundary, original.boundary)).toBeLessThan(0.005);
});

test.each([
  [2, 220],
  [4, 500],
  [8, 900],
  [0, 1700],
  [7, 3000],
  [12, 6200],
])(
  'sketch %i, with R = %i mm, gets a preset that holds its plasma with real feedback',
  SLOW,
  (seed, radius) => {
    const { drawing, hasSolenoid } = sketchedMachine(seed, radius);
    const bench = build(drawing);
    bench.goal.current *= seed % 4 === 0 ? -1 : 1;
    const { frames, failure, warnings } = runInput(
      bench.solver,
      designPreset(bench, bench.goal).preset.input,
    );
    expect([failure, warnings, frames.length]).toEqual([undefined, [], 1001]);
    const { r0, a } = bench.solver.machine.nominal;
    const last = frames[1000];
    expect(Math.abs(last[Scalar.geometricR] - r0)).toBeLessThan(0.15 * a);
    expect(Math.abs(last[Scalar.minorRadius] - a)).toBeLessThan(0.15 * a);
    expect(Math.abs(last[Scalar.ip] / bench.goal.current - 1)).toBeLessThan(0.1);
    expect(Math.abs(last[Scalar.storedEnergy] / frames[0][Scalar.storedEnergy] - 1)).toBeLessThan(0.2);
    expect(last[Scalar.averageDensity]).toBeLessThan(
      (0.8e14 * Math.abs(bench.goal.current)) / (Math.PI * a * a),
    );
    expect(
      Math.abs(last[Scalar.artificialRadialField]) + Math.abs(last[Scalar.artificialVerticalField]),
    ).toBe(0);
    if (hasSolenoid) expect(Math.abs(last[Scalar.artificialVoltage])).toBe(0);
  },
);

describe('a fit', SLOW, () => {
  const coils = [-1, 1].flatMap((side) =>
    [
      [1750, 420],
      [2250, 420],
      [2450, 170],
    ].map(([x, y]) => newShape('coil', box(x, side * y, 50, 50), { turns: 10 })),
  );
  const limiter = newShape('limiter', box(2010, 0, 420, 640));
  const round = { upperElongation: 1, lowerElongation: 1, upperTriangularity: 0, lowerTriangularity: 0 };
  const circle = {
    ...DEFAULT_PLASMA_SHAPE,
    ...round,
    R: 2000,
    Z: 0,
    a: 200,
    upperXPointSeverity: 0,
    lowerXPointSeverity: 0,
  };
  const ring = replica.withSettings(
    { shapes: [limiter, ...coils], plasmaShape: circle },
    { plasmaCurrent: 4e4 },
  );
  const reshaped = (change: object) => ({ ...ring, plasmaShape: { ...circle, ...change } });
  const limited = (maxCurrent: number) => ({
    ...ring,
    shapes: [limiter, ...coils.map((coil) => ({ ...coil, metadata: { ...coil.metadata, maxCurrent } }))],
  });

  test("of a thin round plasma gives Shafranov's vertical field", () => {
    const bench = build(ring);
    const { coilCurrents, error, remarks } = fitPlasma(bench.solver, bench.goal);
    const windings = bench.solver.machine.coils.flatMap((coil, i) => windingsOf(coil, coilCurrents[i]));
    // μ0 I/(4π R)·(ln(8R/a) + βp + li/2 − 3/2), with βp near 0.4 and li near 1. An error of 0.15 in their sum is 4 %.
    const shafranov = -((1e-7 * 4e4) / 2) * (Math.log(80) + 0.4 + 0.5 - 1.5);
    expect(Math.abs(field.at(windings, [[2, 0]]).vertical[0] / shafranov - 1)).toBeLessThan(0.04);
    expect([error < 0.004, remarks]).toEqual([true, []]);
  });

  test('keeps to limits and held currents', () => {
    const limit = 0.9 * Math.max(...fit(ring).coilCurrents.map(Math.abs));
    const drawing = limited(limit);
    const held = replica.withCircuitSettings(drawing, [
      [replica.circuitsOf(drawing)[0], { held: true, current: -50 }],
    ]);
    const { coilCurrents } = fit(held);
    expect(coilCurrents[0]).toBeCloseTo(-50, 9);
    expect(Math.max(...coilCurrents.map(Math.abs))).toBeCloseTo(limit, 2);
  });

  test('says why it fails or falls short', () => {
    expect(() => fit(reshaped({ R: 2200 }))).toThrow(/outside the limiter, by 180 mm at R = 2400 mm/);
    expect(() => fit(reshaped({ a: 20 }))).toThrow(/too small/);
    expect(() => fit(limited(20))).toThrow(
      /Coil \d would need .*A a turn, and its limit is 20 A.*lower the plasma current to/,
    );
    expect(fit(reshaped({ a: 150 })).remarks[0]).toMatch(/no X-point and is 50 mm from the limiter/);
  });

  test('without a wall cannot be held by coils once it is tall, and so has no preset', () => {
    const bench = build(reshaped({ upperElongation: 1.45, lowerElongation: 1.45 }));
    expect(fitPlasma(bench.solver, bench.goal).growthRate).toBe(MAX_GROWTH_RATE);
    expect(() => designPreset(bench, bench.goal)).toThrow('No coils can hold this plasma vertically');
  });
});
