import { describe, expect, test } from 'vitest';
import { framesOf } from '../../bench/runInput';
import { plasmaModule, solverFor } from '../../bench/solvers';
import { inputSpec } from '../formats/nsfsim/inputSpec';
import { loadPreset } from '../twins';
import { Scalar, slice } from './frame';
import type { RunSpec } from './runSpec';
import { Solver } from './solver';
import { sampler } from './waveform';

const STEPS = 70;
const solver = await solverFor('iter');
const preset = inputSpec(solver.machine, (await loadPreset('iter')).input);
const signals = sampler(preset.signals, preset.timeStep)(0)!;
const steady: RunSpec = { ...preset, signals, steps: STEPS };
const plain = framesOf(solver.start(steady));
const isBetween = (frame: Float64Array) => frame[Scalar.iterations] === 0;
/** A step with more of its stride before and after it. */
const inStride = plain.findIndex((_, i) => i > 30 && plain.slice(i - 1, i + 3).every(isBetween));

function stepped(spec: RunSpec, steps: number) {
  const run = solver.start(spec);
  while (run.steps < steps) run.step();
  return run;
}

describe('strides', () => {
  test('span most steps of a quiet plasma, unless the spec forbids them', () => {
    expect(inStride).toBeGreaterThan(0);
    expect(plain.filter(isBetween).length).toBeGreaterThan(STEPS / 2);
    expect(framesOf(solver.start({ ...steady, longestStride: 1 })).some(isBetween)).toBe(false);
  });

  test('give way to a change that they could not foresee, alike from a list and from outside', () => {
    const pushed = signals.map((signal) => 1.0001 * signal);
    const times = [0, inStride - 1, inStride].map((step) => step * steady.timeStep);
    const spec = { ...steady, signals: { times, values: [signals, signals, pushed] } };
    const listed = framesOf(solver.start(spec));
    expect(listed.slice(0, inStride)).toEqual(plain.slice(0, inStride));

    const run = solver.start(steady);
    const outside = listed.map((_, step) => {
      run.step({ signals: [...(step < inStride ? signals : pushed)] });
      return run.frame.slice();
    });
    expect(outside).toEqual(listed);

    // The change comes in its own step, and as strongly as without strides.
    const solved = framesOf(solver.start({ ...spec, longestStride: 1 }));
    const [ours, theirs] = [listed, solved].map((frames) => slice(frames[inStride], run.layout.coilVoltages));
    const largest = Math.max(...theirs.map(Math.abs));
    ours.forEach((voltage, i) => expect(Math.abs(voltage - theirs[i])).toBeLessThan(0.02 * largest));
  });

  test('are the same after a checkpoint, whatever is read, and on a machine that no run has used', () => {
    const run = stepped(steady, inStride);
    const checkpoint = run.checkpoint();
    const outline = run.lastClosedSurface(16);
    const outboard = slice(run.frame, run.layout.separatrix)[0];
    expect(outline[0][0]).toBeCloseTo(outboard, 4);
    expect(run.fluxFrame().psi.every(Number.isFinite)).toBe(true);
    expect(run.positionLoop('vertical')?.isStable).toBe(true);
    expect(framesOf(run)).toEqual(plain.slice(inStride));

    const resumed = run.successor(steady);
    resumed.resume(checkpoint);
    expect(framesOf(resumed)).toEqual(plain.slice(inStride));
    expect(() => run.step()).toThrow('given way');

    const watched = { ...steady, sensors: { probes: { noise: 1e-3 } }, fluxPoints: { middle: [6, 0] } };
    const heights = (frames: Float64Array[]) => frames.map((frame) => frame[Scalar.axisZ]);
    const other = new Solver(plasmaModule, solver.machine);
    expect(heights(framesOf(other.start(watched as RunSpec)))).toEqual(heights(plain));
  });

  test('give the flux map of the step that is shown', () => {
    const mapAt = (steps: number, longestStride?: number) =>
      stepped({ ...steady, longestStride }, steps).fluxFrame().psi;
    const [ours, theirs, next] = [mapAt(inStride), mapAt(inStride, 1), mapAt(inStride + 2, 1)];
    const apart = (map: Float32Array) => Math.hypot(...map.map((psi, i) => psi - theirs[i]));
    expect(apart(ours)).toBeLessThan(apart(next) / 2);
  });

  test('stop short of a disturbance', () => {
    const time = (inStride - 1) * steady.timeStep;
    const frames = framesOf(
      solver.start({ ...steady, disturbances: { drop: { kind: 'pressureDrop', time, share: 1e-3 } } }),
    );
    const loss = (step: number) => 1 - frames[step][Scalar.storedEnergy] / plain[step][Scalar.storedEnergy];
    expect(Math.abs(loss(inStride - 1))).toBeLessThan(1e-4);
    expect(loss(inStride)).toBeGreaterThan(8e-4);
  });
});
