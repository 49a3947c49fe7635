import { z } from 'zod';
import type { RunRequest } from '../formats/nsfsim/runRequest';
import { startInput } from '../formats/nsfsim/startInput';
import { readSetInput } from '../formats/settings/readSetInput';
import { Findings } from '../model/text/problems';
import { parseOrRefuse } from '../model/text/schemaIssues';
import { readCheckpoint } from '../solver/checkpoint';
import { provideWeights } from '../solver/qlknn';
import { readSpec } from '../solver/readSpec';
import { recordRun } from '../solver/record';
import type { Run } from '../solver/run';
import type { RunSpecInput } from '../solver/runSpec';
import { chooseMachine, type ChosenMachine } from './machines';
import { reportOn, type RunReport } from './report';
import { sharedSolvers } from './solvers';

export interface RunOptions {
  /** The key of a built-in machine, such as `d3d2024`. */
  twin?: string;
  /** The content of a machine file, in place of `twin`. */
  machine?: object;
  /** By key or name. Without `preset`, `input` or `spec`, the machine's first is run. */
  preset?: string;
  /** In NSFsim's format. Beside `preset` it need only hold the keys that are to differ. */
  input?: object;
  /** A list of NSFsim's steps, in place of the input's own. */
  steps?: object;
  /** Values by their keys, such as `{ steps_num: 100, 'ech1*': 2 }`, which change the input or the machine. */
  set?: Record<string, unknown>;
  /** The solver's own description of a run, in place of `preset`, `input` and `steps`. */
  spec?: RunSpecInput;
  /** Points along each side of the flux map; 65 if absent. */
  grid?: 65 | 129;
  /** The bytes of the published file of weights, for the `qlknn` model. Giving them once serves all later runs. */
  qlknn?: Uint8Array;
}

export interface SimulateOptions extends RunOptions {
  /** Stops the run, which then counts as failed. */
  signal?: AbortSignal;
  /** Called about every 16 ms, with the steps so far and in all. */
  onProgress?(steps: number, total: number): void;
}

/** @internal */
export const MachineOptions = z
  .strictObject({
    twin: z.string(),
    machine: z.unknown(),
    set: z.record(z.string(), z.unknown()),
    qlknn: z.instanceof(Uint8Array, { error: 'options.qlknn must be the bytes of the file' }),
  })
  .partial();

const Options = MachineOptions.extend({
  preset: z.string(),
  input: z.unknown(),
  steps: z.unknown(),
  spec: z.unknown(),
  grid: z.literal([65, 129]),
}).partial();

/** @internal Beside a preset, an input gives only the keys that are to differ. */
export async function presetOrInput(
  presetInput: ChosenMachine['presetInput'],
  preset: string | undefined,
  input: object | undefined,
): Promise<object> {
  return input !== undefined && preset === undefined ? input : { ...(await presetInput(preset)), ...input };
}

/** @internal For options without a spec. */
export async function requestOf(options: RunOptions): Promise<RunRequest> {
  parseOrRefuse(Options, options, new Findings(), 'options');
  const { preset, input, steps, set, grid } = options;
  provideWeights(options.qlknn);
  const { machine, warnings, presetInput } = await chooseMachine(options);
  const checked = readSetInput(await presetOrInput(presetInput, preset, input), machine, set, steps);
  return { ...checked, warnings: [...warnings, ...checked.warnings], gridSize: grid };
}

/** A run that has taken no step yet. Bad input rejects with an `InputError`. */
export async function startRun(options: RunOptions): Promise<Run> {
  if (options?.spec === undefined) return startInput(sharedSolvers(), await requestOf(options));
  parseOrRefuse(Options, options, new Findings(), 'options');
  const { preset, input, steps, set, spec, grid } = options;
  if ((preset ?? input ?? steps ?? set) !== undefined)
    throw new Error('Give a spec without a preset, an input, steps or settings.');
  provideWeights(options.qlknn);
  const { machine, warnings } = await chooseMachine(options);
  const checked = readSpec(spec, machine);
  return (await sharedSolvers().get(machine, grid)).start(checked, warnings);
}

/** Runs to the end. Like `separatrix run --json`, it reports bad input as a failure with its reason. */
export function simulate({ signal, onProgress, ...options }: SimulateOptions): Promise<RunReport> {
  return reportOn(
    () => startRun(options),
    (run) =>
      recordRun(
        run,
        { start() {}, batch: () => onProgress?.(run.steps, run.spec.steps) },
        { maxFluxFrames: 0, signal },
      ),
  );
}

/** Goes on from the bytes of `run.save()`. Those of another version reject with a `CheckpointError`. */
export async function restoreRun(bytes: Uint8Array, { qlknn }: Pick<RunOptions, 'qlknn'> = {}): Promise<Run> {
  provideWeights(qlknn);
  const { machine, gridSize, spec, checkpoint } = await readCheckpoint(bytes);
  const run = (await sharedSolvers().get(machine, gridSize)).start(spec);
  run.resume(checkpoint);
  return run;
}
