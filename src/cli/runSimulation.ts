import { constants } from 'node:os';
import type { RunRequest } from '../formats/nsfsim/runRequest';
import { startInput } from '../formats/nsfsim/startInput';
import { reportOn } from '../library/report';
import { sharedSolvers } from '../library/solvers';
import { recordRun, type RunResult } from '../solver/record';
import type { Run } from '../solver/run';
import { PendingFile } from './files';
import type { RunOptions } from './options';
import { inputPathsOf, readRequest } from './readRequest';
import { RunRecorder } from './runRecorder';
import { printReport } from './runReport';
import { onStopSignal } from './stopSignals';

export async function runSimulation(inputPath: string | undefined, options: RunOptions): Promise<void> {
  const stop = new AbortController();
  let request: RunRequest;
  let isWritten = false;
  async function start(): Promise<Run> {
    request = await readRequest(inputPath, options);
    onStopSignal((signal) => stop.abort(signal));
    return startInput(sharedSolvers(), request);
  }
  async function finish(run: Run): Promise<RunResult> {
    const inputs = inputPathsOf(inputPath, options);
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
