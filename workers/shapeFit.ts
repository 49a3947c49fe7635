// The inverse solve has a thread of its own, so that it does not wait for the preview's run.
import { expose } from 'comlink';
import plasmaUrl from '../build/wasm/plasma.wasm?url';
import { fitSignals, type SignalFitRequest } from '../src/formats/nsfsim/editing/shapeSignals';
import type { SignalFit } from '../src/solver/shapeFit';
import { Solvers } from '../src/solver/solver';

const solvers = new Solvers(WebAssembly.compileStreaming(fetch(plasmaUrl)));

const api = {
  async fit(request: SignalFitRequest): Promise<SignalFit> {
    return fitSignals(await solvers.get(request.machine), request);
  },
};

export type ShapeFitWorker = typeof api;
expose(api);
