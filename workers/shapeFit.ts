// The inverse solve has a solver of its own, since it would end the run that the preview's is on.
import { expose } from 'comlink';
import plasmaUrl from '../build/wasm/plasma.wasm?url';
import { PlasmaSolver } from '../src/engine/plasma';
import { fitSignals } from '../src/jobs/fitSignals';
import type { SignalFit, SignalFitRequest } from '../src/model/simulation/shapeSignals';

const plasma = WebAssembly.compileStreaming(fetch(plasmaUrl));
let solver: PlasmaSolver | undefined;

const api = {
  /** A worker serves one machine. */
  async fit(request: SignalFitRequest): Promise<SignalFit> {
    const module = await plasma;
    solver ??= new PlasmaSolver(module, request.machine);
    return fitSignals(solver, request);
  },
};

export type ShapeFitWorker = typeof api;
expose(api);
