// The runs and saved states that Python holds by number.
import { merge } from 'es-toolkit';
import type { SimulationInput } from '../formats/nsfsim/input';
import type { JsonObject } from '../formats/nsfsim/normalise';
import { requestOf, startRun, type RunOptions } from '../library/runs';
import { sharedSolvers } from '../library/solvers';
import { readCheckpoint, writeCheckpoint, type Checkpoint, type RunSetting } from '../solver/checkpoint';
import type { Equilibrium } from '../solver/equilibrium';
import type { LinearModel } from '../solver/linearModel';
import { provideWeights } from '../solver/qlknn';
import type { Run } from '../solver/run';
import type { Changes } from '../solver/runSpec';
import { HEADER_BYTES, Scratch } from './channel';
import { describe, type Description } from './description';
import { problemOf } from './problem';
import { changesOf, steppableSpec } from './stepFields';

interface Live {
  run: Run;
  /** Without its steps. Absent for a run from a spec. */
  input?: SimulationInput;
}
type State = RunSetting & Pick<Live, 'input'> & { checkpoint: Checkpoint };
type Handle = { handle: number };
type Standing = Pick<Run, 'steps' | 'frame' | 'failure'>;
interface Request {
  fields?: JsonObject;
  changes?: Changes;
}

/** `advance` returns this soon, so that Python can be interrupted. */
const SLICE_MS = 100;

const runs = new Map<number, Live>();
const states = new Map<number, State>();
let lastHandle = 0;

function keep<Kept>(all: Map<number, Kept>, kept: Kept): number {
  all.set(++lastHandle, kept);
  return lastHandle;
}

const standing = ({ steps, frame, failure }: Run): Standing => ({ steps, frame, failure });
const runAt = ({ handle }: Handle): Run => runs.get(handle)!.run;

async function resumed({ machine, gridSize, spec, checkpoint }: State, old?: Run): Promise<Run> {
  const run =
    old?.machine !== machine || old.gridSize !== gridSize
      ? (await sharedSolvers().get(machine, gridSize)).start(spec)
      : old.spec === spec
        ? old
        : old.successor(spec);
  run.resume(checkpoint);
  return run;
}

export const runCalls = {
  async start(options: RunOptions): Promise<Handle & { description: Description; input?: JsonObject }> {
    if (options.spec !== undefined) {
      const run = await startRun(options);
      return { handle: keep(runs, { run }), description: describe(run) };
    }
    const { machine, gridSize, input, document, warnings } = await requestOf(options);
    const run = (await sharedSolvers().get(machine, gridSize)).start(steppableSpec(input, machine), warnings);
    return {
      handle: keep(runs, { run, input: { ...input, steps: [] } }),
      description: describe(run, input),
      input: document,
    };
  },

  /** Takes steps toward step `until`, and gives the frames of each `every`th and of the last. */
  advance({
    until,
    every,
    ...handle
  }: Handle & Record<'until' | 'every', number>): Standing & { frames: Float64Array } {
    const run = runAt(handle);
    const kept: Float64Array[] = [];
    const end = performance.now() + SLICE_MS;
    while (run.steps < until && performance.now() < end && run.step())
      if ((run.steps - 1) % every === 0 || run.steps === until) kept.push(run.frame.slice());
    const frames = new Float64Array(kept.length * run.frame.length);
    kept.forEach((frame, i) => frames.set(frame, i * frame.length));
    return { ...standing(run), frames };
  },

  warnings: (handle: Handle): string[] => runAt(handle).warnings,
  equilibrium: (handle: Handle): Equilibrium => runAt(handle).equilibrium(),
  linearise: (handle: Handle): LinearModel => runAt(handle).linearModel(),

  save({ handle }: Handle): number {
    const { run, input } = runs.get(handle)!;
    const { machine, gridSize, spec } = run;
    return keep(states, { machine, gridSize, spec, input, checkpoint: run.checkpoint() });
  },

  /** As `restoreRun` takes them. */
  writeState({ handle }: Handle): Promise<Uint8Array> {
    const { checkpoint, ...setting } = states.get(handle)!;
    return writeCheckpoint(setting, checkpoint);
  },

  async readState({
    bytes,
    qlknn,
  }: {
    bytes: Uint8Array;
    qlknn?: Uint8Array;
  }): Promise<Handle & { description: Description }> {
    provideWeights(qlknn);
    const state: State = await readCheckpoint(bytes);
    const run = await resumed(state);
    return { handle: keep(states, { ...state, machine: run.machine }), description: describe(run) };
  },

  /** Into the run with that handle, or a new one. */
  async restore({
    state,
    handle = ++lastHandle,
  }: Partial<Handle> & { state: number }): Promise<Handle & Standing> {
    const saved = states.get(state)!;
    const run = await resumed(saved, runs.get(handle)?.run);
    runs.set(handle, { run, input: saved.input });
    return { handle, ...standing(run) };
  },
};

export function release(handles: readonly number[]): void {
  for (const handle of handles) void (runs.delete(handle) || states.delete(handle));
}

const outgoing = new Scratch();
const TEXT = { decoder: new TextDecoder(), encoder: new TextEncoder() };

/**
 * One step of each of some runs. In doubles, the body has their number and that of the signals, and then each run's
 * handle and signals. JSON may follow, with a `Request` for each. The reply has each run's count of steps and frame,
 * and then, only if some took no step, JSON that says why.
 */
export function stepRuns(body: Uint8Array): Uint8Array {
  const numbers = new Float64Array(body.buffer, body.byteOffset, body.length >> 3);
  const [count, width] = numbers;
  const tail = body.subarray(8 * (2 + count * (1 + width)));
  const requests: Request[] = tail.length > 0 ? JSON.parse(TEXT.decoder.decode(tail)) : [];
  const troubles: object[] = [];
  let end = HEADER_BYTES;
  for (let i = 0, at = 2; i < count; i++) {
    const { run, input } = runs.get(numbers[at++])!;
    const signals: number[] = [];
    while (signals.length < width) signals.push(numbers[at++]);
    try {
      const { fields, changes: given } = requests[i] ?? {};
      const changes = fields ? merge(changesOf(fields, input, run.machine), given ?? {}) : given;
      run.step(width > 0 ? { ...changes, signals } : changes);
      if (run.failure) troubles.push({ run: i, failure: run.failure });
    } catch (error) {
      troubles.push({ run: i, problem: problemOf(error) });
    }
    const { frame } = run;
    const row = new Float64Array(outgoing.atLeast(end + 8 + frame.byteLength).buffer, end, 1 + frame.length);
    row[0] = run.steps;
    row.set(frame, 1);
    end += row.byteLength;
  }
  if (troubles.length === 0) return outgoing.atLeast(end).subarray(0, end);
  const json = TEXT.encoder.encode(JSON.stringify(troubles));
  const message = outgoing.atLeast(end + json.length).subarray(0, end + json.length);
  message.set(json, end);
  return message;
}
