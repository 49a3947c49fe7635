import { z } from 'zod';
import { Scanner, type ScanRun } from '../design/scan/scanner';
import { isJsonObject, unwrapInput, type JsonObject } from '../formats/nsfsim/normalise';
import { readScan, type Scan, type Variation } from '../formats/scan';
import { checkScan, type ScanJob } from '../formats/scan/job';
import { Findings } from '../model/text/problems';
import { parseOrRefuse } from '../model/text/schemaIssues';
import { weightsAsText } from '../solver/qlknn';
import { chooseMachine, type ChosenMachine } from './machines';
import { MachineOptions, presetOrInput, type RunOptions } from './runs';
import { sharedSolvers } from './solvers';

export { summaryOf, type ScanRun } from '../design/scan/scanner';

export interface ScanOptions
  extends Omit<RunOptions, 'spec'>, Partial<Pick<Scan, 'name' | 'samples' | 'method' | 'seed' | 'traces'>> {
  /** In place of `preset`, `input` and `steps`. It is designed anew for each run. */
  scenario?: object;
  vary: readonly Variation[];
  /** Stops the scan, which then rejects. */
  signal?: AbortSignal;
}

/** @param given a scan's file, in which `preset` and `steps` may stand for the input or a part of it */
export async function scanJobOn(
  { machine, presetInput }: ChosenMachine,
  { preset, steps, ...file }: JsonObject,
): Promise<ScanJob> {
  if (file.scenario !== undefined) {
    if ((preset ?? steps) !== undefined) throw new Error('Give a scenario without a preset or steps.');
    return { scan: readScan(file), machine, preset: await presetInput(undefined) };
  }
  const raw = await presetOrInput(
    presetInput,
    preset as string | undefined,
    file.input as object | undefined,
  );
  const input = steps !== undefined && isJsonObject(raw) ? { ...unwrapInput(raw), steps } : raw;
  return { scan: readScan({ ...file, input }), machine };
}

/** @internal */
export async function scanJob(options: Omit<ScanOptions, 'signal'>): Promise<ScanJob> {
  parseOrRefuse(
    MachineOptions.extend({ preset: z.string().optional() }).loose(),
    options,
    new Findings(),
    'options',
  );
  const { machine, qlknn, ...file } = options;
  const twin = file.twin ?? (machine ? undefined : (file.scenario as JsonObject | undefined)?.twin);
  const job = await scanJobOn(await chooseMachine({ twin: twin as string | undefined, machine }), {
    ...file,
    twin,
  });
  return { ...job, weights: qlknn && weightsAsText(qlknn) };
}

/** Gives each run in turn, on the calling thread. A scan that is at fault or too large rejects with an `InputError`. */
export async function* scan({ signal, ...options }: ScanOptions): AsyncGenerator<ScanRun, void, undefined> {
  const job = await scanJob(options);
  const { runs } = checkScan(job);
  const scanner = new Scanner(sharedSolvers(), job);
  for (let index = 0; index < runs; index++) yield await scanner.run(index, { signal });
}
