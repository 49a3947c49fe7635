// The solver in a browser. It keeps a machine's set-up from one run to the next.
import { expose, releaseProxy, transfer, type Remote } from 'comlink';
import plasmaUrl from '../build/wasm/plasma.wasm?url';
import { unpackRun, type PackedRun } from '../src/formats/nsfsim/packedRun';
import { startInput } from '../src/formats/nsfsim/startInput';
import type { FluxLines } from '../src/model/geometry/polylines';
import type { Machine } from '../src/model/machine';
import { InputError } from '../src/model/text/problems';
import { batchBuffers, type FrameBatch } from '../src/solver/frameBatcher';
import { nextTask } from '../src/solver/nextTask';
import { recordRun, type RunResult, type RunSink } from '../src/solver/record';
import type { Run } from '../src/solver/run';
import { Solvers } from '../src/solver/solver';
import { fluxLinesOf } from './fluxLines';

interface PageSink extends Pick<RunSink, 'start'> {
  /** The first batch comes with its lines, which saves the page a wait for another worker. */
  batch(batch: FrameBatch, lines?: FluxLines): Promise<void>;
}

// Compiled rather than imported, since each machine gets an instance of its own.
const solvers = new Solvers(WebAssembly.compileStreaming(fetch(plasmaUrl)));
let cancellation = new AbortController();

const api = {
  async prepare(machine: Machine): Promise<void> {
    await solvers.get(machine);
  },
  /** Replaces any run that is still going. `sink` must be a Comlink proxy. */
  async run(packed: PackedRun, sink: PageSink): Promise<RunResult> {
    const page = sink as Remote<PageSink>;
    cancellation.abort();
    const own = (cancellation = new AbortController());
    // Solving goes on while the page takes a batch, but the result must not overtake the last one.
    let delivered: Promise<unknown> = Promise.resolve();
    const forward = (run: Run): RunSink => ({
      start: (start) => void page.start(start),
      async batch(batch) {
        const isFirst = batch.firstStep === 0;
        const lines = isFirst ? await fluxLinesOf(run.equilibrium(), run.machine.limiter) : undefined;
        delivered = page.batch(transfer(batch, batchBuffers(batch)), lines);
        // The first equilibrium reaches the screen sooner if the page has the processor to itself.
        if (isFirst) await delivered;
      },
    });
    try {
      const run = await startInput(solvers, await unpackRun(packed));
      own.signal.addEventListener('abort', () => run.end());
      // During a drag, later edits may be waiting. They replace this run before it costs a solve.
      await nextTask();
      return await recordRun(run, forward(run), { signal: own.signal });
    } catch (error) {
      if (error instanceof InputError)
        return { status: 'failed', steps: 0, reason: error.message, warnings: [] };
      solvers.clear();
      throw error;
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
