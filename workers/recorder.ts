// Node only. It solves one job at a time into a file, and keeps a machine's set-up from one to the next.
import { transfer } from 'comlink';
import { PlasmaSolver } from '../src/engine/plasma';
import { compileInlinePlasma } from '../src/engine/plasmaInline';
import { recordRun, type Recording, type RecordingTask } from '../src/jobs/recordRun';
import { Simulator } from '../src/jobs/simulate';
import { exposeToHost } from './exposeToHost';

const plasma = compileInlinePlasma();
const simulator = new Simulator(
  async (machine, gridSize) => new PlasmaSolver(await plasma, machine, gridSize),
);

const api = {
  async record(job: Uint8Array, task: RecordingTask): Promise<Recording> {
    const recording = await recordRun(simulator, job, task);
    return transfer(recording, recording.postedJob ? [recording.postedJob.buffer] : []);
  },
};

export type RecorderWorker = typeof api;
export type { Recording, RecordingTask };
exposeToHost(api);
