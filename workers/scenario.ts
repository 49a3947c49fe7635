// Designs scenarios. The page keeps two of these, so that a dragged shape need not wait for a whole pulse.
import { expose, releaseProxy, type Remote } from 'comlink';
import plasmaUrl from '../build/wasm/plasma.wasm?url';
import type { ProfileTables } from '../src/design/presetSpec';
import {
  designScenario,
  scenarioOfRun,
  sketchKeyframe,
  starterScenario,
  steeringOf,
  type Design,
  type Pulse,
} from '../src/design/scenario';
import { finishInSlices } from '../src/design/work';
import { Contourer, type ContourModule } from '../src/engine/contour';
import { traceFluxLines } from '../src/engine/contourFlux';
import type { Scenario } from '../src/formats/scenario';
import type { FluxLines } from '../src/model/geometry/polylines';
import type { Machine } from '../src/model/machine';
import { provideWeights } from '../src/solver/qlknn';
import { Solver } from '../src/solver/solver';

/** With the input of its first preset. */
export interface Twin {
  machine: Machine;
  preset: object;
}

/** Each must be a Comlink proxy. */
type Report = (share: number, plan?: Pulse) => void;

let opened: Promise<{ solver: Solver; preset: object; contourer: Contourer }>;
let cancellation = new AbortController();

async function open({ machine, preset }: Twin): typeof opened {
  const [plasma, contour] = await Promise.all([
    WebAssembly.compileStreaming(fetch(plasmaUrl)),
    import('../build/wasm/contour.wasm'),
  ]);
  return { solver: new Solver(plasma, machine), preset, contourer: new Contourer(contour as ContourModule) };
}

/** In place of any that is under way. */
async function newest<Result>(
  report: Report,
  work: (signal: AbortSignal) => Promise<Result>,
): Promise<Result> {
  cancellation.abort();
  cancellation = new AbortController();
  try {
    return await work(cancellation.signal);
  } finally {
    (report as Remote<Report>)[releaseProxy]();
  }
}

const api = {
  /** Call it first. A failure shows in the next call. */
  open(twin: Twin, weights: string | undefined): void {
    opened = open(twin).then((all) => (provideWeights(weights), all));
  },

  design: (scenario: Scenario, report: Report): Promise<Design> =>
    newest(report, async (signal) => {
      const { solver, preset } = await opened;
      return designScenario(solver, scenario, steeringOf(solver, preset), {
        signal,
        onProgress: (share) => report(share),
        onPlan: (plan) => report(0.25, plan),
      });
    }),

  cancel(): void {
    cancellation.abort();
  },

  /** Null if the coils hold no plasma near it. */
  async sketch(
    scenario: Scenario,
    keyframe: number,
    profile: ProfileTables | undefined,
  ): Promise<FluxLines | null> {
    const { solver, contourer } = await opened;
    const fit = sketchKeyframe(solver, scenario, keyframe, profile);
    return fit.ok ? traceFluxLines(contourer, fit.equilibrium, solver.machine.limiter) : null;
  },

  starter: (report: Report): Promise<Scenario> =>
    newest(report, async (signal) => {
      const { solver, preset } = await opened;
      return finishInSlices(starterScenario(solver, preset), {
        signal,
        onProgress: (share) => report(share),
      });
    }),

  /** @param simulation as the API gives it, with its input */
  fromRun: (simulation: Blob, report: Report): Promise<Scenario> =>
    newest(report, async (signal) => {
      const { input } = JSON.parse(await simulation.text());
      return finishInSlices(scenarioOfRun((await opened).solver, input), {
        signal,
        onProgress: (share) => report(share),
      });
    }),
};

export type ScenarioWorker = typeof api;
expose(api);
