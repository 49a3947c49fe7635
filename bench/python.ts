// What Python adds to a step, against the same steps taken in this process.
import { execFileSync } from 'node:child_process';
import { resolve } from 'node:path';
import { restoreRun, startRun, type Run } from '../src/library';
import { loadPreset } from '../src/twins';
import { findPython, PYTHON_HINT } from '../tests/support/python';
import { markdownTable, ms } from './docs';
import { fastest } from './timing';

const SUBJECT = { twin: 'd3d2024', preset: 'voltage-control' };
/** As in python.py. */
const [STEPS, ROUNDS] = [200, 7];

async function libraryStepMs(count: number): Promise<number> {
  const { steps } = (await loadPreset(SUBJECT.twin, SUBJECT.preset)).input as {
    steps: { signals: number[] }[];
  };
  const first = await startRun(SUBJECT);
  first.step();
  const [state, bytes] = [first.checkpoint(), await first.save()];
  const runs: Run[] = [];
  while (runs.length < count) runs.push(await restoreRun(bytes));
  return fastest(() => {
    for (const run of runs) run.resume(state);
    const start = performance.now();
    for (let step = 0; step < STEPS; step++) for (const run of runs) run.step({ signals: steps[1].signals });
    return (performance.now() - start) / STEPS / count;
  }, ROUNDS);
}

export async function benchPython(): Promise<string> {
  const python = findPython('numpy', 'gymnasium');
  if (!python) throw new Error(`This benchmark ${PYTHON_HINT}`);
  const inPython = (script: string): string =>
    execFileSync(python, [script], {
      encoding: 'utf8',
      env: { ...process.env, PYTHONPATH: resolve('python') },
    });
  const [single, batched] = [await libraryStepMs(1), await libraryStepMs(16)];
  const { step, batch, restore, reset } = JSON.parse(inPython('bench/python.py'));
  const [, learning] = /in (\d+) s/.exec(inPython('examples/learn_vertical_control.py'))!;
  const row = (work: string, ours: number, library: number): string[] => [
    work,
    ms(ours),
    ms(library),
    ms(ours - library),
    `${(ours / library).toFixed(2)}×`,
  ];
  const table = markdownTable(
    ['A DIII-D step, with signals and one result', 'From Python', 'In the library', 'Added', 'Ratio'],
    [row('Alone', step, single), row('In a batch of 16, on one solver', batch, batched)],
  );
  return `${table}\n\nRestoring a state takes ${ms(restore)}, and an environment's reset ${ms(reset)}. The example learns its policy in ${learning} s.`;
}
