import { expect, test } from 'vitest';
import { runInput } from '../../bench/runInput';
import { solverFor } from '../../bench/solvers';
import { fitDraft } from '../../bench/validation/laterShapes';
import { toDraftParts, type Draft } from '../../src/formats/nsfsim/editing/draft';
import { applyFit } from '../../src/formats/nsfsim/editing/shapeEdits';
import { inForce } from '../../src/formats/nsfsim/editing/steps';
import { measureShape, reshaped, targetShape } from '../../src/model/geometry/targetShape';
import { Scalar } from '../../src/solver/frame';
import { loadPreset } from '../../src/twins';

const solver = await solverFor('d3d2024');
const { input }: any = await loadPreset('d3d2024', 'heating-pulse');
// Some of these changes of shape are faster than the twin's supplies.
const separatrix = { ...input.separatrix, supplyLimits: 'none' };
const draft = toDraftParts({ ...input, separatrix }, 'preset') as Draft;
const shape = {
  r: 1.68,
  z: 0.03,
  minorRadius: 0.55,
  upper: { elongation: 1.55, triangularity: 0.2, xPoint: false },
  lower: { elongation: 1.95, triangularity: 0.45, xPoint: true },
};
const request = { shape, fallback: shape, kept: [-8000, -8000], step: 0, shiftsLater: true };

function run({ parameters, steps }: Draft, steps_num: number) {
  const { frames, failure, warnings } = runInput(solver, { ...parameters, steps, steps_num });
  expect([failure, warnings]).toEqual([undefined, []]);
  return frames;
}

test('a shape is measured as it was drawn', () => {
  const { outline, xPoints } = targetShape(shape);
  expect(
    measureShape(
      outline.filter(([, z]) => z > xPoints[0][1]),
      xPoints,
    ),
  ).toEqual(shape);
});

test('a stretched boundary has the new parameters, and is itself where they are its own', () => {
  const squarish = targetShape(shape).outline.map(([r, z], i): [number, number] => [
    r + (i === 4 ? 0.05 : 0),
    z,
  ]);
  const present = { outline: squarish, xPoints: [squarish[24]] };
  const same = reshaped(present, shape).outline.flat();
  expect(same).toEqual(squarish.flat().map((value) => expect.closeTo(value, 12)));
  for (const xPoint of [true, false]) {
    const upper = { elongation: 1.7, triangularity: -0.1, xPoint };
    const wanted = {
      r: 1.7,
      z: -0.02,
      minorRadius: 0.5,
      upper,
      lower: { ...shape.lower, triangularity: 0.3 },
    };
    const { outline, xPoints } = reshaped(present, wanted);
    expect(measureShape(outline, xPoints)).toEqual(wanted);
  }
});

test('the filled-in input starts with the shape asked for, and its feedback keeps it there', () => {
  const fit = fitDraft(solver, draft, request);
  if (!fit.ok) throw new Error(fit.reason);
  expect(fit.signals.slice(0, 2)).toEqual([-8000, -8000]);
  const frames = run(applyFit(draft, fit, { step: 0, shiftsLater: true }), 60);
  // Eighteen coils cannot follow any curve exactly: 2 cm is a few percent of the radius.
  for (const frame of [frames[0], frames[59]]) {
    expect(Math.abs(frame[Scalar.geometricR] - 1.68)).toBeLessThan(0.02);
    expect(Math.abs(frame[Scalar.minorRadius] - 0.55)).toBeLessThan(0.02);
    expect(
      Math.hypot(
        frame[Scalar.xPoint1R] - (1.68 - 0.55 * 0.45),
        frame[Scalar.xPoint1Z] - (0.03 - 0.55 * 1.95),
      ),
    ).toBeLessThan(0.02);
  }
});

test('the shape that a later step has already needs no other signals', () => {
  const fit = fitDraft(solver, draft, { fallback: shape, step: 150, shiftsLater: true });
  if (!fit.ok) throw new Error(fit.reason);
  expect(fit.error).toBeLessThan(0.002);
  const before = inForce(draft.steps, 'signals', 150)!;
  expect(Math.max(...fit.signals.map((signal, i) => Math.abs(signal - before[i])))).toBeLessThan(100);
});

test.each([true, false])(
  'a fit for a later step leaves the start alone; shifting later steps: %s',
  (shiftsLater) => {
    const placement = { step: 180, shiftsLater };
    const before = run(draft, 351);
    const kept = inForce(draft.steps, 'signals', 180)!.slice(0, 1);
    const fit = fitDraft(solver, draft, { ...request, ...placement, kept });
    if (!fit.ok) throw new Error(fit.reason);
    expect(fit.signals[0]).toBe(kept[0]);
    const frames = run(applyFit(draft, fit, placement), 351);
    expect(frames[100]).toEqual(before[100]);
    expect(frames[180][Scalar.ip]).toBeCloseTo(fit.currents![1], -1);
    expect(Math.abs(frames[180][Scalar.minorRadius] - 0.55)).toBeLessThan(0.015);
    // The next signals are at step 250. The plasma either stays where it was put, or has come back.
    const expected = shiftsLater ? frames[180] : before[350];
    expect(Math.abs(frames[180][Scalar.axisZ] - before[180][Scalar.axisZ])).toBeGreaterThan(0.03);
    expect(Math.abs(frames[350][Scalar.axisZ] - expected[Scalar.axisZ])).toBeLessThan(0.005);
  },
);

test('a target that is first listed later keeps its fixed value until then', () => {
  const steps = [
    { step: 0, signals: [0] },
    { step: 20, signals: [0] },
    { step: 50, z_evolution: 0.2 },
  ];
  const parameters = { ...draft.parameters, z_control_ref: 3 };
  const filled = applyFit(
    { parameters, steps },
    { signals: [1], axis: [1.7, 0.05] },
    { step: 10, shiftsLater: false },
  );
  const heights = [0, 10, 20, 49, 50].map((step) => inForce(filled.steps, 'z_evolution', step)![0]);
  expect(heights).toEqual([0.03, 0.05, 0.03, 0.03, 0.2]);
});

test('in voltage control the fit gives the voltages that start the same plasma', async () => {
  const driven = toDraftParts((await loadPreset('d3d2024', 'voltage-control')).input, 'preset') as Draft;
  const kept = (driven.steps[0].signals as number[]).slice(0, 2);
  const fit = fitDraft(solver, driven, { ...request, kept });
  if (!fit.ok) throw new Error(fit.reason);
  expect(fit.signals.slice(0, 2)).toEqual(kept);
  const frames = run(applyFit(driven, fit, { step: 0, shiftsLater: true }), 60);
  expect(
    Math.hypot(frames[0][Scalar.axisR] - fit.axis[0], frames[0][Scalar.axisZ] - fit.axis[1]),
  ).toBeLessThan(0.001);
  for (const frame of [frames[0], frames[59]]) {
    expect(Math.abs(frame[Scalar.geometricR] - 1.68)).toBeLessThan(0.02);
    expect(Math.abs(frame[Scalar.minorRadius] - 0.55)).toBeLessThan(0.02);
  }
});

test.each([
  [{ shape: { ...shape, minorRadius: 0 } }, /must be above 0/],
  [{ shape: { ...shape, r: 5 } }, /centre of the shape lies outside/],
  [{ shape: { ...shape, minorRadius: 0.9 } }, /outside the limiter/],
  [{ step: 5000 }, /The run ends at step 1000/],
  [{ step: 9, parameters: { ...draft.parameters, b_tor: 'x' } }, /Mend the input first: b_tor/],
  [{ parameters: { ...draft.parameters, ip: 0 } }, /Mend the parameters first: ip must not be 0/],
])('a fit that cannot be made says why', (change, reason) => {
  expect(fitDraft(solver, { ...draft, ...change }, { ...request, ...change })).toMatchObject({
    ok: false,
    reason: expect.stringMatching(reason),
  });
});
