// The inverse solve has a thread of its own, so that it does not wait for the preview's run.
import { expose, releaseProxy, type Remote } from 'comlink';
import plasmaUrl from '../build/wasm/plasma.wasm?url';
import type { Draft } from '../src/formats/nsfsim/editing/draft';
import {
  DraftFitter,
  type DraftFit,
  type DraftTarget,
  type FitProgress,
} from '../src/formats/nsfsim/editing/shapeSignals';
import type { Machine } from '../src/model/machine';
import { nextTask } from '../src/solver/nextTask';
import { provideWeights } from '../src/solver/qlknn';
import { Solvers } from '../src/solver/solver';

/** Between reports of progress, and so the longest that a new request waits. */
const SLICE_MS = 100;

type Report = (progress: FitProgress) => void;

const solvers = new Solvers(WebAssembly.compileStreaming(fetch(plasmaUrl)));
let fitter: Promise<DraftFitter>;
let latest: DraftTarget;

const api = {
  open(machine: Machine, draft: Draft, weights?: string): void {
    provideWeights(weights);
    fitter = solvers.get(machine).then((solver) => new DraftFitter(solver, draft));
  },
  /** Gives nothing if a later request has replaced it. `report` must be a Comlink proxy. */
  async fit(target: DraftTarget, report: Report): Promise<DraftFit | undefined> {
    latest = target;
    try {
      const fitting = (await fitter).fit(target);
      for (await nextTask(); target === latest; await nextTask()) {
        const sliceEnd = performance.now() + SLICE_MS;
        let next = fitting.next();
        while (!next.done && performance.now() < sliceEnd) next = fitting.next();
        if (next.done) return next.value;
        report(next.value);
      }
      return undefined;
    } finally {
      (report as Remote<Report>)[releaseProxy]();
    }
  },
};

export type ShapeFitWorker = typeof api;
expose(api);
