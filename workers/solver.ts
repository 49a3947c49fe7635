// The solver in a browser. It keeps a machine's set-up from one run to the next.
import { expose, releaseProxy, transfer, type Remote } from 'comlink';
import plasmaUrl from '../build/wasm/plasma.wasm?url';
import { PlasmaSolver } from '../src/engine/plasma';
import { Simulator, type RunSink } from '../src/jobs/simulate';
import type { Machine } from '../src/model/machine';
import { batchBuffers, type RunRequest, type RunResult } from '../src/model/simulation/recording';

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
  async run(request: RunRequest, sink: RunSink): Promise<RunResult> {
    const page = sink as Remote<RunSink>;
    cancellation = new AbortController();
    // Solving goes on while the page takes a batch, but the result must not overtake the last one.
    let delivered: Promise<unknown> = Promise.resolve();
    const forward: RunSink = {
      start: (start) => void page.start(start),
      batch: (batch) => void (delivered = page.batch(transfer(batch, batchBuffers(batch)))),
    };
    try {
      return await simulator.run(request, forward, cancellation.signal);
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
