import { median } from 'es-toolkit';
import { readScenario } from '../src/formats/scenario';
import { EXAMPLE_SCENARIOS, loadExampleScenario } from '../src/twins/scenarios';
import { launchBrowser } from '../tests/support/browser';
import { signUp } from '../tests/support/client';
import { startServer } from '../tests/support/server';
import { markdownTable, ms } from './docs';
import { longestTask } from './longestTask';
import { cpuMs, fastest } from './timing';
import { designed } from './validation/scenarios';

const NUDGES = 9;

async function designRow(key: string): Promise<string[]> {
  const scenario = readScenario(await loadExampleScenario(key));
  const cost = await fastest(async () => {
    const start = cpuMs();
    const { reason } = await designed(scenario);
    if (reason) throw new Error(reason);
    return cpuMs() - start;
  });
  const length = 1e3 * scenario.keyframes.at(-1)!.time;
  return [`\`${key}\``, ms(cost), `${length / 1e3} s`, `${Number((length / cost).toPrecision(2))}×`];
}

/** From a press of an arrow on a handle until each result is in the page [ms]. */
async function nudge(key: string): Promise<number[]> {
  const handle = document.querySelector('[aria-label="Outline, outer"]')!;
  const path = (part: string): string | null | undefined =>
    document.querySelector(`path[data-part=${part}]`)?.getAttribute('d');
  const says = (text: string): boolean =>
    document.querySelector('[aria-label=Design]')!.textContent.includes(text);
  const [before, start] = [path('sketch'), performance.now()];
  handle.dispatchEvent(new KeyboardEvent('keydown', { key, bubbles: true }));
  const times: number[] = [];
  for (const isThere of [
    () => path('sketch') !== before,
    () => says('show the plan'),
    () => says('is met'),
  ]) {
    while (!isThere()) await new Promise(requestAnimationFrame);
    times.push(performance.now() - start);
  }
  return times;
}

async function editorTable(): Promise<string> {
  const [server, browser] = await Promise.all([startServer(), launchBrowser()]);
  try {
    const user = await signUp(server.url, 'Bench');
    const scenario = await loadExampleScenario('d3d-h-mode');
    const { id } = await user.ok(`POST /workspaces/${user.workspaceId}/scenarios/`, { scenario });
    const page = await browser.newPage({ baseURL: server.url, viewport: { width: 1440, height: 900 } });
    await page.context().addCookies(user.cookies);
    await page.goto(`/app/${user.workspaceId}/scenarios/${id}`);
    await page.getByText('The scenario is met').waitFor();
    const rounds: number[][] = [];
    while (rounds.length < NUDGES) {
      await page.waitForTimeout(500);
      rounds.push(await page.evaluate(nudge, rounds.length % 2 ? 'ArrowRight' : 'ArrowLeft'));
    }
    const { wall, cpu } = await longestTask(
      page,
      async () => void (await page.evaluate(nudge, 'ArrowRight')),
    );
    const rows = ['Its equilibrium', 'The planned pulse', 'The run that proves it'].map((name, i) => [
      name,
      ms(median(rounds.map((times) => times[i]))),
    ]);
    return markdownTable(
      ['After a change of shape in `d3d-h-mode`', 'In the page'],
      [...rows, ['Longest main-thread task meanwhile', `${ms(wall)} (${ms(cpu)} of CPU)`]],
    );
  } finally {
    await Promise.all([browser.close(), server.stop()]);
  }
}

export async function benchScenarios(): Promise<string> {
  const rows: string[][] = [];
  for (const { key } of EXAMPLE_SCENARIOS) rows.push(await designRow(key));
  return `${markdownTable(['Scenario', 'Design and run', 'The real discharge', 'Ratio'], rows)}\n\n${await editorTable()}`;
}
