// Writes one run's output file. It is started for a download and then ended, which frees HDF5's memory.
import { expose } from 'comlink';
import { unpackRun, type PackedRun } from '../src/formats/nsfsim/packedRun';
import { outputBytes } from '../src/hdf5/output/toBytes';
import type { FrameBatch } from '../src/solver/frameBatcher';
import type { RunResult, RunStart } from '../src/solver/record';

const batches: FrameBatch[] = [];

const api = {
  add(more: FrameBatch[]): void {
    batches.push(...more);
  },
  async finish(packed: PackedRun, start: RunStart, result: RunResult): Promise<Blob> {
    const request = await unpackRun(packed);
    return new Blob([await outputBytes({ request, start, batches, result })], { type: 'application/x-hdf5' });
  },
};

export type OutputWorker = typeof api;
expose(api);
