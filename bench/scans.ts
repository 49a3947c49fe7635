// What a scan costs beyond its steps, how it scales with cores, and whether its memory grows.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { readScan, pointsOf } from '../src/formats/scan';
import { startRun } from '../src/library';
import { markdownTable } from './docs';
import { cpuMsOf } from './timing';

const SUBJECT = { twin: 'd3d2024', preset: 'heating-pulse' };
const RUNS = 1000;
const VARIED = [
  { key: 't_e_axis*', from: 0.9, to: 1.1 },
  { key: 'ne_avg', from: 3, to: 4 },
];
/** Makes the command report its own use as it ends. */
const USAGE =
  'process.on("exit", () => process.stderr.write(`\\nUSAGE ${JSON.stringify(process.resourceUsage())}`))';

/** The whole command, with its start-up and its file. */
async function scanning(
  runs: number,
  steps: number,
  workers: number,
): Promise<Record<'wallMs' | 'cpuMs' | 'peakMB', number>> {
  const folder = mkdtempSync(join(tmpdir(), 'separatrix-'));
  const options = {
    ...SUBJECT,
    set: `steps_num=${steps}`,
    samples: runs,
    workers,
    output: join(folder, 'scan.csv'),
  };
  const flags = [
    ...Object.entries(options).flatMap(([name, value]) => [`--${name}`, String(value)]),
    ...VARIED.flatMap(({ key, from, to }) => ['--vary', `${key}=${from}:${to}`]),
  ];
  const start = performance.now();
  const child = spawn(process.execPath, [
    '--import',
    `data:text/javascript,${USAGE}`,
    'bin/separatrix.js',
    'scan',
    ...flags,
  ]);
  let printed = '';
  child.stdout.resume();
  child.stderr.on('data', (text) => (printed += text));
  await once(child, 'close');
  const wallMs = performance.now() - start;
  const done = child.exitCode === 0 ? readFileSync(options.output, 'utf8').split(',done,').length - 1 : 0;
  rmSync(folder, { recursive: true });
  if (done !== runs) throw new Error(`Only ${done} of ${runs} runs were done. ${printed}`);
  const { userCPUTime, systemCPUTime, maxRSS } = JSON.parse(printed.split('USAGE ').at(-1)!);
  return { wallMs, cpuMs: (userCPUTime + systemCPUTime) / 1000, peakMB: maxRSS / 1024 };
}

/** The same runs in this process, timed only while they step. */
async function stepsAlone(steps: number): Promise<number> {
  const valuesAt = pointsOf(readScan({ input: {}, vary: VARIED, samples: RUNS }));
  let total = 0;
  for (let index = 0; index < RUNS; index++) {
    const run = await startRun({ ...SUBJECT, set: { steps_num: steps, ...valuesAt(index) } });
    total += cpuMsOf(() => void Array.from(run));
  }
  return total;
}

export async function benchScans(): Promise<string> {
  const alone = await stepsAlone(100);
  const [one, two] = [await scanning(RUNS, 100, 1), await scanning(RUNS, 100, 2)];
  const [few, many] = [await scanning(RUNS, 1, 2), await scanning(10 * RUNS, 1, 2)];
  const seconds = (ms: number): string => `${(ms / 1000).toFixed(1)} s`;
  const row = (measure: string, ours: number, against: string, theirs: number, show = seconds): string[] => [
    measure,
    show(ours),
    against,
    show(theirs),
    `${(ours / theirs).toFixed(2)}×`,
  ];
  return markdownTable(
    ['`separatrix scan` on DIII-D', 'Takes', 'Against', 'Which takes', 'Ratio'],
    [
      row('CPU time of 1,000 runs of 100 steps', one.cpuMs, 'Their steps alone', alone),
      row('The same on one thread, by the clock', one.wallMs, 'Two threads', two.wallMs),
      row(
        'Peak memory of 10,000 runs of one step',
        many.peakMB,
        '1,000 runs',
        few.peakMB,
        (mb) => `${mb.toFixed(0)} MB`,
      ),
    ],
  );
}
