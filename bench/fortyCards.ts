import { sum } from 'd3-array';
import type { Page } from 'playwright-core';
import { loadPreset } from '../src/twins';
import { launchBrowser } from '../tests/support/browser';
import { signUp, type Person } from '../tests/support/client';
import { CARDS, keepFortyCards, TALL_WINDOW } from '../tests/support/fortyCards';
import { startServer } from '../tests/support/server';
import { longestOf, mainTasks, type Task } from './longestTask';

const TWIN = 'd3d2024';
const STEPS = 400;
const PLAY_MS = 8000;
const LONG_TASK_MS = 50;

/** The id of a finished run's output file. */
async function simulate(user: Person): Promise<string> {
  const path = `/workspaces/${user.workspaceId}`;
  const input = { ...((await loadPreset(TWIN)).input as object), steps_num: STEPS };
  const { id } = await user.ok(`POST ${path}/simulations/`, { digital_twin: TWIN, input });
  while (['new', 'running'].includes((await user.ok(`GET ${path}/simulations/${id}/status/`)).status.name))
    await new Promise((resume) => setTimeout(resume, 100));
  return (await user.ok(`GET ${path}/files/`)).results[0].id;
}

/** Plays from the first card, and counts the pictures that reach the cards. */
function play(page: Page): Promise<number> {
  return page.evaluate(async (duration) => {
    let pictures = 0;
    const { transferFromImageBitmap } = ImageBitmapRenderingContext.prototype;
    ImageBitmapRenderingContext.prototype.transferFromImageBitmap = function (bitmap) {
      pictures++;
      transferFromImageBitmap.call(this, bitmap);
    };
    document.querySelector<HTMLElement>('[aria-label=Play]')!.click();
    await new Promise((resume) => setTimeout(resume, duration));
    return pictures;
  }, PLAY_MS);
}

function report(tasks: Task[], pictures: number): string {
  const { wall, cpu } = longestOf(tasks);
  const cpuMs = sum(tasks, (task) => task.cpu);
  return [
    `| ${CARDS} cards on one screen, playing for ${PLAY_MS / 1000} s | |`,
    '| --- | --- |',
    `| Longest main-thread task | ${wall.toFixed(0)} ms (${cpu.toFixed(0)} ms of CPU) |`,
    `| Tasks over ${LONG_TASK_MS} ms | ${tasks.filter((task) => task.wall > LONG_TASK_MS).length} of ${tasks.length} |`,
    `| Pictures a second, of all cards | ${((1000 * pictures) / PLAY_MS).toFixed(0)} |`,
    `| Main-thread CPU for each picture | ${(cpuMs / pictures).toFixed(1)} ms |`,
  ].join('\n');
}

/** The main thread's tasks while forty cards of a run play, as Markdown. It needs the built server and web app. */
export async function measureFortyCards(): Promise<string> {
  const server = await startServer();
  try {
    const user = await signUp(server.url, 'Bench');
    const [fileId] = await Promise.all([simulate(user), keepFortyCards(user)]);
    const browser = await launchBrowser();
    try {
      const page = await browser.newPage({ viewport: TALL_WINDOW });
      await page.context().addCookies(user.cookies);
      await page.goto(`${server.url}/app/${user.workspaceId}/research/graphs#${fileId}`);
      await page
        .locator('canvas[aria-busy=false]')
        .nth(CARDS - 1)
        .waitFor({ timeout: 120_000 });
      let pictures = 0;
      const tasks = await mainTasks(page, async () => void (pictures = await play(page)));
      return report(tasks, pictures);
    } finally {
      await browser.close();
    }
  } finally {
    await server.stop();
  }
}
