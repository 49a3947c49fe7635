// The browser's tasks during some work, from Chromium's own trace.
import { max } from 'd3-array';
import type { Page } from 'playwright-core';

const LEAST_TASKS = 40;

/** Times are in microseconds: `dur` by the clock, and `tdur` of the thread's CPU. */
interface TraceEvent {
  name: string;
  ph: string;
  pid: number;
  tid: number;
  ts: number;
  dur?: number;
  tdur?: number;
  args: { name?: string; detail?: string };
}

/** Times are in milliseconds. */
export interface Task {
  process: string;
  thread: string;
  start: number;
  wall: number;
  cpu: number;
}

/** What the page gave to `performance.measure`. */
export interface Span {
  name: string;
  start: number;
  end: number;
  detail?: string;
}

export const MAIN_THREAD = 'CrRendererMain';

export async function trace(
  page: Page,
  work: () => Promise<void>,
): Promise<{ tasks: Task[]; spans: Span[] }> {
  const browser = page.context().browser()!;
  await browser.startTracing(page, { categories: ['toplevel', 'blink.user_timing'] });
  await work();
  const events: TraceEvent[] = JSON.parse(String(await browser.stopTracing())).traceEvents;
  const names = (kind: string, key: 'pid' | 'tid'): Map<number, string> =>
    new Map(events.filter(({ name }) => name === kind).map((event) => [event[key], event.args.name!]));
  const [processes, threads] = [names('process_name', 'pid'), names('thread_name', 'tid')];
  const tasks = events
    .filter(({ name }) => name.endsWith('RunTask'))
    .map(({ pid, tid, ts, dur = 0, tdur = 0 }) => ({
      process: processes.get(pid) ?? '',
      thread: threads.get(tid) ?? '',
      start: ts / 1000,
      wall: dur / 1000,
      cpu: tdur / 1000,
    }));
  const ends = events.filter(({ ph }) => ph === 'e');
  const spans = events
    .filter(({ ph }) => ph === 'b')
    .map(({ name, ts, args }) => ({
      name,
      start: ts / 1000,
      end: (ends.find((end) => end.name === name && end.ts >= ts)?.ts ?? ts) / 1000,
      detail: args.detail,
    }));
  return { tasks, spans };
}

export async function mainTasks(page: Page, work: () => Promise<void>): Promise<Task[]> {
  const tasks = (await trace(page, work)).tasks.filter(({ thread }) => thread === MAIN_THREAD);
  if (tasks.length < LEAST_TASKS)
    throw new Error('The trace holds too few main-thread tasks to have seen the work.');
  return tasks;
}

export function longestOf(tasks: Task[]): Pick<Task, 'wall' | 'cpu'> {
  return { wall: max(tasks, ({ wall }) => wall)!, cpu: max(tasks, ({ cpu }) => cpu)! };
}

/** Of the page's main thread. */
export async function longestTask(
  page: Page,
  work: () => Promise<void>,
): Promise<Pick<Task, 'wall' | 'cpu'>> {
  return longestOf(await mainTasks(page, work));
}
