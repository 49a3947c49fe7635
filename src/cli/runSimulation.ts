import { constants } from 'node:os';
import { readInput } from '../formats/nsfsim/readInput';
import { usesNetwork, type RunRequest } from '../formats/nsfsim/runRequest';
import { startInput } from '../formats/nsfsim/startInput';
import { readWeights } from '../formats/weightsFile';
import { reportOn } from '../library/report';
import { sharedSolvers } from '../library/solvers';
import { recordRun, type RunResult } from '../solver/record';
import type { Run } from '../solver/run';
import { chooseMachine } from './chooseMachine';
import { PendingFile, readJsonFile } from './files';
import type { RunOptions } from './options';
import { RunRecorder } from './runRecorder';
import { printReport } from './runReport';

const STOP_SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;

async function readRequest(inputPath: string | undefined, options: RunOptions): Promise<RunRequest> {
  const { preset, steps: stepsPath } = options;
  if (inputPath !== undefined && preset !== undefined)
    throw new Error('Give an input file or --preset, not both.');
  const { machine, warnings, presetInput } = await chooseMachine(options);
  const raw = inputPath === undefined ? await presetInput(preset) : await readJsonFile(inputPath, warnings);
  const steps = stepsPath === undefined ? undefined : await readJsonFile(stepsPath, warnings);
  const checked = readInput(raw, machine, { steps });
  return {
    ...checked,
    warnings: [...warnings, ...checked.warnings],
    machine,
    gridSize: options.grid === '129' ? 129 : 65,
    weights: usesNetwork(checked.input) ? readWeights(options.qlknn) : undefined,
  };
}

export async function runSimulation(inputPath: string | undefined, options: RunOptions): Promise<void> {
  const stop = new AbortController();
  let request: RunRequest;
  let isWritten = false;
  async function start(): Promise<Run> {
    request = await readRequest(inputPath, options);
    for (const signal of STOP_SIGNALS) process.on(signal, () => stop.abort(signal));
    return startInput(sharedSolvers(), request);
  }
  async function finish(run: Run): Promise<RunResult> {
    const inputs = [inputPath, options.steps, options.machine].filter((path) => path !== undefined);
    const file = options.output === undefined ? undefined : new PendingFile(options.output, inputs);
    const recorder = new RunRecorder(request, file);
    try {
      const result = await recordRun(run, recorder, {
        maxFluxFrames: file ? options.fluxFrames : 0,
        signal: stop.signal,
      });
      isWritten = await recorder.finish(result);
      return result;
    } finally {
      recorder.close();
    }
  }
  const report = await reportOn(start, finish);
  printReport(report, options, isWritten);
  if (report.status === 'done') return;
  // A shell reports death by a signal as 128 plus its number.
  process.exitCode = stop.signal.aborted ? 128 + constants.signals[stop.signal.reason as NodeJS.Signals] : 1;
}
