import { expect, test } from 'vitest';
import { runInput } from '../../bench/runInput';
import { solverFor } from '../../bench/solvers';
import { toDraftParts, type Draft } from '../../src/formats/nsfsim/editing/draft';
import { fitSignals } from '../../src/formats/nsfsim/editing/shapeSignals';
import { measureShape, targetShape } from '../../src/model/geometry/targetShape';
import { Scalar } from '../../src/solver/frame';
import { loadPreset } from '../../src/twins';
import { applyFit } from '../../src/web/features/input-editor/shapeEdits';

const solver = await solverFor('d3d2024');
const { machine } = solver;
const draft = toDraftParts((await loadPreset('d3d2024', 'heating-pulse')).input, 'preset') as Draft;
const shape = {
  r: 1.68,
  z: 0.03,
  minorRadius: 0.55,
  upper: { elongation: 1.55, triangularity: 0.2, xPoint: false },
  lower: { elongation: 1.95, triangularity: 0.45, xPoint: true },
};
const request = { machine, parameters: draft.parameters, shape, kept: [-8000, -8000] };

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

test('the filled-in input starts with the shape asked for, and its feedback keeps it there', () => {
  const fit = fitSignals(solver, request);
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

test('a fit for a later step leaves the start alone, and the plasma moves there', () => {
  const fit = fitSignals(solver, request);
  if (!fit.ok) throw new Error(fit.reason);
  const frames = run(applyFit(draft, fit, { step: 100, shiftsLater: true }), 101);
  expect(frames[0]).toEqual(run(draft, 1)[0]);
  expect(Math.abs(frames[0][Scalar.axisZ] - fit.axis[1])).toBeGreaterThan(0.03);
  expect(
    Math.hypot(frames[100][Scalar.axisR] - fit.axis[0], frames[100][Scalar.axisZ] - fit.axis[1]),
  ).toBeLessThan(0.01);
});

test('in voltage control the fit gives the voltages that start the same plasma', async () => {
  const driven = toDraftParts((await loadPreset('d3d2024', 'voltage-control')).input, 'preset') as Draft;
  const kept = (driven.steps[0].signals as number[]).slice(0, 2);
  const fit = fitSignals(solver, { ...request, parameters: driven.parameters, kept });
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
  [{ parameters: { ...draft.parameters, ip: 0 } }, /Mend the parameters first: ip must not be 0/],
])('a fit that cannot be made says why', (change, reason) => {
  expect(fitSignals(solver, { ...request, ...change })).toEqual({
    ok: false,
    reason: expect.stringMatching(reason),
  });
});
