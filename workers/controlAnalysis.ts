// Analyses a run's control at one time, beside the preview's solver.
import { expose, releaseProxy, transfer, type Remote } from 'comlink';
import plasmaUrl from '../build/wasm/plasma.wasm?url';
import { analyseControl, type ControlAnalysis } from '../src/design/control';
import { linearModelFile } from '../src/formats/linearModelFile';
import { unpackRun, type PackedRun } from '../src/formats/nsfsim/packedRun';
import { startInput } from '../src/formats/nsfsim/startInput';
import type { LinearModel } from '../src/solver/linearModel';
import { stepTo } from '../src/solver/record';
import { Solvers } from '../src/solver/solver';

type Report = (share: number) => void;

const solvers = new Solvers(WebAssembly.compileStreaming(fetch(plasmaUrl)));
let cancellation = new AbortController();
let model: LinearModel;

const api = {
  /** Of the run without its disturbances. It replaces any that is under way. `report` must be a Comlink proxy. */
  async analyse(packed: PackedRun, time: number, report: Report): Promise<ControlAnalysis> {
    cancellation.abort();
    const { signal } = (cancellation = new AbortController());
    try {
      const request = await unpackRun(packed);
      const input = { ...request.input, separatrix: { ...request.input.separatrix, disturbances: {} } };
      const run = await startInput(solvers, { ...request, input });
      await stepTo(run, time, { signal, onProgress: report });
      model = run.linearModel();
      return analyseControl(run);
    } finally {
      (report as Remote<Report>)[releaseProxy]();
    }
  },
  cancel(): void {
    cancellation.abort();
  },
  /** Of the last analysis. */
  modelFile(kind: 'json' | 'mat'): Uint8Array<ArrayBuffer> {
    const bytes = linearModelFile(model, kind);
    return transfer(bytes, [bytes.buffer]);
  },
};

export type ControlAnalysisWorker = typeof api;
expose(api);
