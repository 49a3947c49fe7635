import { constants } from 'node:os';
import { Simulator } from '../jobs/simulate';
import { InputError } from '../model/simulation/problems';
import { readInput } from '../model/simulation/readInput';
import type { RunRequest } from '../model/simulation/recording';
import { chooseMachine } from './chooseMachine';
import { messageOf, PendingFile, readJsonFile } from './files';
import { loadSolver } from './loadSolver';
import type { RunOptions } from './run';
import { RunRecorder } from './runRecorder';
import { printReport, type RunReport } from './runReport';

const STOP_SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;

async function readRequest(inputPath: string | undefined, options: RunOptions): Promise<RunRequest> {
  const { preset, steps: stepsPath } = options;
  if (inputPath !== undefined && preset !== undefined)
    throw new Error('Give an input file or --preset, not both.');
  const { machine, warnings, presetInput } = await chooseMachine(options);
  const raw = inputPath === undefined ? await presetInput(preset) : await readJsonFile(inputPath);
  const steps = stepsPath === undefined ? undefined : await readJsonFile(stepsPath);
  const checked = readInput(raw, machine, { steps });
  return {
    ...checked,
    warnings: [...warnings, ...checked.warnings],
    machine,
    gridSize: options.grid === '129' ? 129 : 65,
    maxFluxFrames: options.fluxFrames,
  };
}

export async function runSimulation(inputPath: string | undefined, options: RunOptions): Promise<void> {
  const report: RunReport = { status: 'failed', steps: 0, reason: null, warnings: [], final: null };
  const stop = new AbortController();
  let recorder: RunRecorder | undefined;
  let isWritten = false;
  try {
    const request = await readRequest(inputPath, options);
    report.warnings = request.warnings;
    for (const signal of STOP_SIGNALS) process.on(signal, () => stop.abort(signal));
    const inputs = [inputPath, options.steps, options.machine].filter((path) => path !== undefined);
    recorder = new RunRecorder(
      request,
      options.output === undefined ? undefined : new PendingFile(options.output, inputs),
    );

    const result = await new Simulator(loadSolver).run(request, recorder, stop.signal);
    report.warnings = result.warnings;
    isWritten = await recorder.finish(result);
    report.status = result.status === 'done' ? 'done' : 'failed';
    report.reason = result.reason;
  } catch (error) {
    report.reason = messageOf(error);
    if (error instanceof InputError) report.warnings = [...error.warnings];
  }
  recorder?.close();
  printReport({ ...report, steps: recorder?.steps ?? 0, final: recorder?.final ?? null }, options, isWritten);
  if (report.status === 'done') return;
  // A shell reports death by a signal as 128 plus its number.
  process.exitCode = stop.signal.aborted ? 128 + constants.signals[stop.signal.reason as NodeJS.Signals] : 1;
}
