import { expect, test, vi } from 'vitest';
import { startRun } from '../library';
import { Scalar } from './frame';
import { batchBuffers, type FrameBatch } from './frameBatcher';
import { recordRun } from './record';

const start = (input: object) => startRun({ twin: 'd3d2024', preset: 'heated-single-null', input });

/** Takes each batch away as a worker's `postMessage` would. */
function recorder(onBatch = () => {}) {
  const batches: FrameBatch[] = [];
  const batch = (sent: FrameBatch) => {
    batches.push(structuredClone(sent, { transfer: batchBuffers(sent) }));
    onBatch();
  };
  const frames = () => batches.flatMap((sent) => [...sent.frames]);
  return { start: vi.fn(), batch, batches, frames };
}

test('step 0 comes alone, every step comes once, and flux frames are evenly spaced with the last', async () => {
  const sink = recorder();
  const result = await recordRun(await start({ steps_num: 300, id: 1 }), sink, { maxFluxFrames: 3 });
  expect(result).toEqual({
    status: 'done',
    derivedDensity: expect.closeTo(6e18, -18),
    steps: 300,
    reason: null,
    warnings: ['The unknown key "id" is ignored.', expect.stringContaining('saturated')],
  });
  expect(sink.batches[0]).toMatchObject({ firstStep: 0, count: 1 });
  const { size } = sink.start.mock.calls[0][0].layout;
  const steps = sink
    .frames()
    .filter((_, i) => i % size === Scalar.time)
    .map((time) => Math.round(time / 1e-4));
  expect(steps).toEqual(Array.from({ length: 300 }, (_, step) => step));
  const flux = sink.batches.flatMap(({ fluxFrames }) => fluxFrames);
  expect(flux.map(({ step, time }) => [step, Math.round(time / 1e-4)])).toEqual(
    [0, 100, 200, 299].map((step) => [step, step]),
  );
});

test('a cancellation that waits in the event loop stops the run, and all its steps were sent', async () => {
  const stop = new AbortController();
  const sink = recorder(() => setTimeout(() => stop.abort()));
  const run = await start({ steps_num: 30000 });
  const { status, steps } = await recordRun(run, sink, { signal: stop.signal });
  expect(status).toBe('cancelled');
  expect(sink.batches.reduce((sum, { count }) => sum + count, 0)).toBe(steps);
});

test('a run that is recorded in two parts equals one recorded whole', async () => {
  const stop = new AbortController();
  const [parts, whole] = [recorder(() => stop.abort()), recorder()];
  const run = await start({ steps_num: 60 });
  expect(await recordRun(run, parts, { signal: stop.signal })).toMatchObject({
    status: 'cancelled',
    steps: 1,
  });
  expect(await recordRun(run, parts)).toMatchObject({ status: 'done', steps: 60 });
  await recordRun(await start({ steps_num: 60 }), whole);
  expect(parts.batches[1].firstStep).toBe(1);
  expect(parts.frames()).toEqual(whole.frames());
});

test('a run without a plasma fails before the sink hears of it', async () => {
  const sink = recorder();
  const result = await recordRun(await start({ steps: { step: 0, signals: Array(20).fill(0) } }), sink);
  expect(result).toMatchObject({ status: 'failed', steps: 0, cause: 'no-equilibrium' });
  expect([sink.start.mock.calls, sink.batches]).toEqual([[], []]);
});

test("a sink's error rejects its run", async () => {
  const full = recorder(() => {
    throw new Error('The disk is full.');
  });
  await expect(recordRun(await start({ steps_num: 2 }), full)).rejects.toThrow('The disk is full.');
});
