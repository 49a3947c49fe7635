// Work on a user's own shot. A worker serves one job or one page, and is ended to cancel it.
import { expose } from 'comlink';
import plasmaUrl from '../build/wasm/plasma.wasm?url';
import { steeringOf } from '../src/design/scenario';
import { importEquilibrium, type Imported } from '../src/design/shot/fromEquilibrium';
import { matchMachines, type Match } from '../src/design/shot/matchMachine';
import { reconstructShot, type Reconstructed } from '../src/design/shot/reconstruct';
import { fittedTimes, measuredShot, replayShot, type FittedTime } from '../src/design/shot/replay';
import { readSignals } from '../src/design/shot/signals';
import { finishInSlices } from '../src/design/work';
import { checkGeqdskSize } from '../src/formats/geqdsk/parse';
import { readGeqdsk, type GeqdskFile } from '../src/formats/geqdsk/read';
import { readGeqdskSeries } from '../src/formats/geqdsk/series';
import type { Shot } from '../src/formats/imas';
import type { ScenarioShape } from '../src/formats/scenario';
import { shapeOfEquilibrium } from '../src/formats/scenario/shapeOfEquilibrium';
import type { Point } from '../src/model/geometry/curves';
import type { Machine } from '../src/model/machine';
import { checkInputSize, parseJsonText } from '../src/model/text/jsonText';
import { Solver } from '../src/solver/solver';
import type { Twin } from './scenario';

/** It must be a Comlink proxy. */
type Report = (share: number) => void;

let solver: Solver | undefined;
let fitted: FittedTime[] = [];

async function solverOf(machine: Machine): Promise<Solver> {
  if (solver?.machine.key !== machine.key)
    solver = new Solver(await WebAssembly.compileStreaming(fetch(plasmaUrl)), machine);
  return solver;
}

async function textOf(file: File): Promise<string> {
  checkGeqdskSize(file.size, file.name);
  return file.text();
}

const read = async (file: File): Promise<GeqdskFile> => readGeqdsk(await textOf(file), file.name);

async function omasOf(shot: Shot): Promise<Blob> {
  const { imasBytes } = await import('../src/hdf5/output/imas');
  return new Blob([await imasBytes(shot, 'omas')], { type: 'application/x-hdf5' });
}

const api = {
  /** G-EQDSK files as one OMAS file. */
  async series(files: File[]): Promise<{ omas: Blob; notes: string[] }> {
    const texts = await Promise.all(
      files.map(async (file) => ({ name: file.name, text: await textOf(file) })),
    );
    const { equilibria, notes } = readGeqdskSeries(texts);
    return { omas: await omasOf({ equilibria, comment: ['From G-EQDSK.', ...notes].join(' ') }), notes };
  },

  shape: async (file: File): Promise<ScenarioShape> => shapeOfEquilibrium((await read(file)).equilibrium),

  limiter: async (file: File): Promise<readonly Point[]> => (await read(file)).equilibrium.limiter,

  /** An IMAS or OMAS file's machine, as a machine file. */
  async machine(file: File): Promise<{ json: File; notes: string }> {
    const { machineOfFile } = await import('./imasMachine');
    const document = await machineOfFile(file);
    return { json: new File([JSON.stringify(document)], file.name), notes: document.notes };
  },

  match: async (file: File, machines: Machine[]): Promise<Match> =>
    matchMachines((await read(file)).equilibrium, machines),

  async input(
    file: File,
    { machine, preset }: Twin,
    duration?: number,
    report?: Report,
  ): Promise<Imported & { notes: string[] }> {
    const { equilibrium, facts } = await read(file);
    const solver = await solverOf(machine);
    const work = importEquilibrium(solver, equilibrium, steeringOf(solver, preset), duration);
    return {
      ...(await finishInSlices(work, { onProgress: (share) => report?.(share) })),
      notes: facts.notes,
    };
  },

  async reconstruct(
    file: File,
    machine: Machine,
    without: string[],
    report: Report,
  ): Promise<Reconstructed[]> {
    checkInputSize(file.size, file.name);
    const signals = readSignals(
      parseJsonText(new Uint8Array(await file.arrayBuffer()), file.name),
      machine,
      without,
    );
    const results = await finishInSlices(reconstructShot(await solverOf(machine), signals, true), {
      onProgress: (share) => report(share),
    });
    fitted = fittedTimes(signals, results);
    return results;
  },

  /** The last reconstruction, and its replay, as OMAS files. */
  measured: (): Promise<Blob> => omasOf(measuredShot(solver!.machine, fitted)),

  replayed: async (report: Report): Promise<Blob> =>
    omasOf(await finishInSlices(replayShot(solver!, fitted), { onProgress: (share) => report(share) })),
};

export type ShotWorker = typeof api;
expose(api);
