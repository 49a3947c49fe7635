import type { Browser, Page } from 'playwright-core';

const LEAST_TASKS = 40;

interface TraceEvent {
  name: string;
  pid: number;
  tid: number;
  /** Wall and CPU time [µs]. */
  dur?: number;
  tdur?: number;
  args: { name?: string };
}

/** The longest task of the page's main thread during some work, in wall and in CPU time [ms]. */
export async function longestTask(
  browser: Browser,
  page: Page,
  work: () => Promise<void>,
): Promise<number[]> {
  await browser.startTracing(page, { categories: ['toplevel'] });
  await work();
  const events: TraceEvent[] = JSON.parse(String(await browser.stopTracing())).traceEvents;
  const threadOf = ({ pid, tid }: TraceEvent): string => `${pid} ${tid}`;
  const mainThreads = new Set(events.filter(({ args }) => args?.name === 'CrRendererMain').map(threadOf));
  const tasks = events.filter((event) => event.name.endsWith('RunTask') && mainThreads.has(threadOf(event)));
  if (tasks.length < LEAST_TASKS)
    throw new Error('The trace holds too few main-thread tasks to have seen the work.');
  return (['dur', 'tdur'] as const).map(
    (time) => tasks.reduce((most, task) => Math.max(most, task[time] ?? 0), 0) / 1000,
  );
}
