// The solver in a browser. It keeps a machine's set-up from one run to the next.
import { expose, releaseProxy, transfer, type Remote } from 'comlink';
import plasmaUrl from '../build/wasm/plasma.wasm?url';
import { PlasmaSolver } from '../src/engine/plasma';
import { Simulator, type RunSink } from '../src/jobs/simulate';
import type { Machine } from '../src/model/machine';
import { unpackRun, type PackedRun } from '../src/model/simulation/packedRun';
import { batchBuffers, type RunResult } from '../src/model/simulation/recording';

// Compiled rather than imported, since each machine gets an instance of its own.
const plasma = WebAssembly.compileStreaming(fetch(plasmaUrl));
const simulator = new Simulator(
  async (machine, gridSize) => new PlasmaSolver(await plasma, machine, gridSize),
);
let cancellation = new AbortController();

const api = {
  async prepare(machine: Machine): Promise<void> {
    await simulator.prepare(machine);
  },
  /** Replaces any run that is still going. `sink` must be a Comlink proxy. */
  async run(packed: PackedRun, sink: RunSink): Promise<RunResult> {
    const page = sink as Remote<RunSink>;
    cancellation.abort();
    const own = (cancellation = new AbortController());
    // Solving goes on while the page takes a batch, but the result must not overtake the last one.
    let delivered: Promise<unknown> = Promise.resolve();
    const forward: RunSink = {
      start: (start) => void page.start(start),
      batch: (batch) => void (delivered = page.batch(transfer(batch, batchBuffers(batch)))),
    };
    try {
      const request = await unpackRun(packed);
      // A long input can be overtaken while it is read, and must not then cancel its successor.
      if (own !== cancellation) return { status: 'cancelled', steps: 0, reason: 'Replaced.', warnings: [] };
      return await simulator.run(request, forward, own.signal);
    } finally {
      await delivered;
      page[releaseProxy]();
    }
  },
  cancel(): void {
    cancellation.abort();
  },
};

export type SolverWorker = typeof api;
expose(api);
