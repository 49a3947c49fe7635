import { readFileSync } from 'node:fs';
import { expect, test, vi } from 'vitest';
import { PlasmaSolver } from '../engine/plasma';
import { Scalar } from '../model/simulation/codes';
import { readInput } from '../model/simulation/readInput';
import { batchBuffers, type FrameBatch, type RunRequest } from '../model/simulation/recording';
import { loadMachine, loadPreset } from '../twins';
import { type SolverLoader, Simulator } from './simulate';

const module = await WebAssembly.compile(readFileSync('build/wasm/plasma.wasm'));
const loadSolver: SolverLoader = (machine, gridSize) => new PlasmaSolver(module, machine, gridSize);
const machine = await loadMachine('d3d2024');
const preset = (await loadPreset('d3d2024')).input;
const request = (changes: object): RunRequest => ({
  machine,
  ...readInput({ ...preset, ...changes }, machine),
});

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
  const result = await new Simulator(loadSolver).run(
    { ...request({ steps_num: 300, id: 1 }), maxFluxFrames: 3 },
    sink,
  );
  expect(result).toEqual({
    status: 'done',
    steps: 300,
    reason: null,
    warnings: ['The unknown key "id" is ignored.'],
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
  const { status, steps } = await new Simulator(loadSolver).run(
    request({ steps_num: 30000 }),
    sink,
    stop.signal,
  );
  expect(status).toBe('cancelled');
  expect(sink.batches.reduce((sum, { count }) => sum + count, 0)).toBe(steps);
});

test('a new run replaces the one going on, reuses its solver, and equals a fresh run to the bit', async () => {
  const load = vi.fn(loadSolver);
  const simulator = new Simulator(load);
  const [reused, fresh] = [recorder(), recorder()];
  let second: Promise<unknown> | undefined;
  let batches = 0;
  const interrupting = recorder(() => {
    if (++batches === 3) second = simulator.run(structuredClone(request({ steps_num: 60 })), reused);
  });
  const first = await simulator.run(request({ steps_num: 30000, ip: 9.5e5, profile_size: 12 }), interrupting);
  expect([first, await second]).toMatchObject([{ status: 'cancelled' }, { status: 'done' }]);
  expect(load).toHaveBeenCalledOnce();

  await new Simulator(loadSolver).run(request({ steps_num: 60 }), fresh);
  expect(reused.frames()).toEqual(fresh.frames());
});

test('a run without a plasma fails before the sink hears of it', async () => {
  const sink = recorder();
  const result = await new Simulator(loadSolver).run(
    request({ steps: { step: 0, signals: Array(20).fill(0) } }),
    sink,
  );
  expect(result).toMatchObject({ status: 'failed', steps: 0, cause: 'no-equilibrium' });
  expect([sink.start.mock.calls, sink.batches]).toEqual([[], []]);
});

test("a sink's error rejects its run but not the next", async () => {
  const simulator = new Simulator(loadSolver);
  const full = recorder(() => {
    throw new Error('The disk is full.');
  });
  await expect(simulator.run(request({ steps_num: 2 }), full)).rejects.toThrow('The disk is full.');
  expect((await simulator.run(request({ steps_num: 2 }), recorder())).status).toBe('done');
});
