// What a frame of 1025×1025 costs the processor, on the GPU path and on the fallback.
import { sum } from 'd3-array';
import type { BenchReport } from '../src/model/platform/benchmark';
import { markdownTable, ms } from './docs';
import { MAIN_THREAD, trace, type Task } from './longestTask';
import { describeBrowser, runBenchPage } from './plots';

const isTab = ({ process }: Task): boolean => process === 'Renderer';

/** The GPU's process runs the driver, and in software the shaders too. */
const COLUMNS: Record<string, (task: Task) => boolean> = {
  'Main thread': ({ thread }) => thread === MAIN_THREAD,
  Worker: ({ thread }) => thread.startsWith('DedicatedWorker'),
  'The whole tab': isTab,
};

/** Chromium then treats the emulated adapter as a GPU, reading nothing back, and leaves out its drawing. */
const ADAPTER_ASIDE = [
  '--use-angle=swiftshader',
  '--enable-gpu',
  '--ignore-gpu-blocklist',
  '--disable-gl-drawing-for-tests',
];

async function measure(args: string[]): Promise<BenchReport & { rows: string[][] }> {
  let traced!: Awaited<ReturnType<typeof trace>>;
  const report = await runBenchPage(['maps'], async (page, run) => (traced = await trace(page, run)), args);
  const rows = report.rates.map(({ work }) => {
    const { start, end, detail: frames } = traced.spans.find(({ name }) => name === work)!;
    const tasks = traced.tasks.filter((task) => task.start >= start && task.start < end);
    return [
      work,
      ...Object.values(COLUMNS).map((counts) =>
        ms(sum(tasks.filter(counts), ({ cpu }) => cpu) / Number(frames)),
      ),
    ];
  });
  return { ...report, rows };
}

/** Without a GPU, each path is measured in a browser that is set up for it. */
export async function benchMaps(hasGpu: boolean): Promise<string> {
  const aside = hasGpu ? null : await measure(ADAPTER_ASIDE);
  const { hardware, rates, rows, notes } = await measure([]);
  const table = markdownTable(
    ['CPU time for a frame', ...Object.keys(COLUMNS), 'Frames a second'],
    rows.map((row, i) =>
      aside && row[0].endsWith('in software')
        ? [...aside.rows[i], '–']
        : [...row, rates[i].framesPerSecond.toFixed(0)],
    ),
  );
  return [describeBrowser(hardware), table, ...notes].join('\n\n');
}
