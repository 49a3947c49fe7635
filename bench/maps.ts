// What a frame of 1025×1025 costs the processor, on the GPU path and on the fallback.
import { sum } from 'd3-array';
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

export async function benchMaps(): Promise<string> {
  let traced!: Awaited<ReturnType<typeof trace>>;
  const { hardware, rates, notes } = await runBenchPage(
    ['maps'],
    async (page, run) => (traced = await trace(page, run)),
  );
  const rows = rates.map(({ work, framesPerSecond }) => {
    const { start, end, detail: frames } = traced.spans.find(({ name }) => name === work)!;
    const tasks = traced.tasks.filter((task) => task.start >= start && task.start < end);
    const perFrame = Object.values(COLUMNS).map(
      (counts) => sum(tasks.filter(counts), ({ cpu }) => cpu) / Number(frames),
    );
    return [work, ...perFrame.map(ms), framesPerSecond.toFixed(0)];
  });
  const table = markdownTable(['CPU time for a frame', ...Object.keys(COLUMNS), 'Frames a second'], rows);
  return [describeBrowser(hardware), table, ...notes].join('\n\n');
}
