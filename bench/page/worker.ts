// The /bench page's worker. It lives here, beside the reference cases and the peer's times that it bundles.
import { expose } from 'comlink';
import { Contourer, type ContourModule } from '../../src/engine/contour';
import type { BenchWorker } from '../../src/model/platform/benchmark';
import { compareIsolines, ISOLINE_SIZES } from '../isolinesPair';
import { compareSolver } from './solver';
import { timeReconstruction, timeScenario } from './tasks';
import { compareWebGpu } from './webGpu';

// A static import would delay `expose` past the first message, which would then be lost.
const contourer = import('../../build/wasm/contour.wasm').then(
  (wasm) => new Contourer(wasm as ContourModule),
);

const api: BenchWorker = {
  async solver(report) {
    for await (const comparison of compareSolver()) await report({ comparisons: [comparison] });
  },
  scenario: async (report) => void (await report({ timings: await timeScenario() })),
  reconstruction: async (report) => void (await report({ timings: await timeReconstruction() })),
  async isolines(report) {
    for (const size of ISOLINE_SIZES)
      await report({ comparisons: [await compareIsolines(await contourer, size, () => performance.now())] });
  },
  webGpu: async (report) => void (await report({ comparisons: [await compareWebGpu()] })),
};
expose(api);
