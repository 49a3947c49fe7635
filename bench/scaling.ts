// How the solver's cost grows with the grid, the length of a run and the number of runs at once.
import { execFile } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { loadPreset } from '../src/twins';
import { inScratchFolder } from './cli';
import { markdownTable } from './docs';
import peer from './reference/peer-timings.json';
import { solverFor } from './solvers';
import { cpuMsOf, fastest } from './timing';
import { dischargeStep } from './workloads';

/** The work that two processes do in a second, over that of one. `args` takes a process's number. */
async function gainOfTwo(args: (process: number) => string[]): Promise<number> {
  const wallMs = (count: number): Promise<number> =>
    fastest(async () => {
      const start = performance.now();
      await Promise.all(
        Array.from({ length: count }, (_, i) => promisify(execFile)(process.execPath, args(i))),
      );
      return performance.now() - start;
    }, 2);
  return (2 * (await wallMs(1))) / (await wallMs(2));
}

function gainOfTwoRuns(): Promise<number> {
  return inScratchFolder(async (folder) => {
    const input = join(folder, 'input.json');
    writeFileSync(input, JSON.stringify({ ...(await loadPreset('d3d2024')).input, steps_num: 20_000 }));
    return gainOfTwo((i) => [
      'bin/separatrix.js',
      'run',
      input,
      '--twin',
      'd3d2024',
      '-o',
      join(folder, `${i}.h5`),
    ]);
  });
}

async function stepMs(steps: number, gridSize: 65 | 129): Promise<number> {
  return dischargeStep(await solverFor('d3d2024', gridSize), steps, cpuMsOf);
}

export async function benchScaling(): Promise<string> {
  const step = await stepMs(3000, 65);
  const rows: [string, number][] = [
    ['Cost of a step at 129×129, over one at 65×65', (await stepMs(3000, 129)) / step],
    ['Cost of a step in a run of 30,000, over one in a run of 3,000', (await stepMs(30_000, 65)) / step],
    ['Throughput of two recorded runs at once, over one', await gainOfTwoRuns()],
    [
      "The same for the calibration loop, which shows this machine's own limit",
      await gainOfTwo(() => ['-e', peer.calibration.script]),
    ],
  ];
  return markdownTable(
    ['Measure', 'Ratio'],
    rows.map(([name, ratio]) => [name, `${ratio.toFixed(2)}×`]),
  );
}
