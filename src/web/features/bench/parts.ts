import { proxy } from 'comlink';
import type { BenchResults, BenchWorker } from '../../../model/platform/benchmark';
import { guarded } from '../../ui/guardedWorker';
import type { Bench } from './bench';
import { againstPlotly, againstUplot } from './peers';
import { frameRates, largeMaps } from './rates';

export interface Part {
  /** For the address, as in /bench?only=solver,rates. */
  key: string;
  title: string;
  about: string;
  measure(bench: Bench): Promise<void>;
}

/** In a worker of its own, which cancelling ends at once. */
function inWorker(method: keyof BenchWorker): Part['measure'] {
  return async ({ signal, add }) => {
    const worker = new Worker(new URL('../../../../bench/page/worker.ts', import.meta.url), {
      type: 'module',
    });
    const report = proxy((results: Partial<BenchResults>) => add(results));
    try {
      await new Promise((resolve, reject) => {
        signal.addEventListener('abort', () => reject(signal.reason));
        guarded<BenchWorker>(worker, 'benchmark')[method](report).then(resolve, reject);
      });
    } finally {
      worker.terminate();
    }
  };
}

export const PARTS: Part[] = [
  {
    key: 'solver',
    title: 'Solver against FreeGSNKE',
    about: 'FreeGSNKE is not run here. Its recorded times are scaled to this machine by a calibration loop.',
    measure: inWorker('solver'),
  },
  {
    key: 'scenario',
    title: 'A whole scenario',
    about: 'The design of a DIII-D pulse, with the run that proves it.',
    measure: inWorker('scenario'),
  },
  {
    key: 'reconstruction',
    title: 'Reconstruction',
    about: 'Equilibria from the magnetic signals of DIII-D’s shot 186610.',
    measure: inWorker('reconstruction'),
  },
  {
    key: 'scan',
    title: 'A scan',
    about: 'Short runs at many heating powers, on all your cores.',
    measure: async (bench) => (await import('./scan')).timeScan(bench),
  },
  {
    key: 'isolines',
    title: 'Isolines against d3-contour',
    about: 'Twenty levels on grids of three sizes.',
    measure: inWorker('isolines'),
  },
  {
    key: 'plotly',
    title: 'Contour plots against Plotly',
    about: 'A new frame of filled contours, 600 px square.',
    measure: againstPlotly,
  },
  {
    key: 'uplot',
    title: 'A long trace against uPlot',
    about: 'Ten million points. It needs about 400 MB of memory.',
    measure: againstUplot,
  },
  {
    key: 'rates',
    title: 'Frame rates',
    about: 'Playback, up to the rate of your screen.',
    measure: frameRates,
  },
  {
    key: 'maps',
    title: 'Large maps',
    about: 'Playback of a million values a frame, on the GPU and without it.',
    measure: largeMaps,
  },
  {
    key: 'webgpu',
    title: 'WebGPU against WebAssembly',
    about: 'The vacuum field of DIII-D’s coils. Above 1×, your GPU is the faster.',
    measure: inWorker('webGpu'),
  },
];
