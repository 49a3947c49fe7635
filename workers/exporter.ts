// Node only. Each worker exports from one file, which the host has opened for it, and is then thrown away.
import { readSync } from 'node:fs';
import { parentPort, workerData } from 'node:worker_threads';
import { exportGeqdsk } from '../src/jobs/exportGeqdsk';

export interface ExporterTask {
  descriptor: number;
  size: number;
  time: number;
}

const { descriptor, size, time } = workerData as ExporterTask;
const read = (target: Uint8Array, position: number): number =>
  readSync(descriptor, target, 0, target.length, position);
parentPort!.postMessage(await exportGeqdsk({ size, read }, time));
