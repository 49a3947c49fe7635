import { readFileSync, writeFileSync } from 'node:fs';
import type { Page } from 'playwright-core';
import {
  describeAdapter,
  describeLongestTask,
  type BenchReport,
  type Hardware,
} from '../src/model/platform/benchmark';
import { launchBrowser } from '../tests/support/browser';
import { startServer } from '../tests/support/server';
import { markdownTable, ms } from './docs';

const PATIENCE = 10 * 60_000;
const OUR_FIGURES = 'src/web/features/bench/ourFigures.json';
const reports: BenchReport[] = [];
const short = (value: number): number => Number(value.toPrecision(3));

/**
 * Runs some parts of the /bench page, as a visitor would. It needs the built server and web app.
 * @param watch is given the run to start
 * @param args for Chromium
 */
export async function runBenchPage(
  parts: string[],
  watch = (_: Page, run: () => Promise<void>): Promise<unknown> => run(),
  args: string[] = [],
): Promise<BenchReport> {
  const server = await startServer();
  try {
    const browser = await launchBrowser(args);
    try {
      const page = await browser.newPage({ viewport: { width: 1280, height: 800 } });
      await page.goto(`${server.url}/bench?only=${parts.join(',')}`);
      await watch(page, async () => {
        await page.getByRole('button', { name: 'Run the benchmarks' }).click();
        // A locator would search at every frame, and take time from the measurements.
        await page.waitForFunction(() => document.querySelector('[data-finished]'), null, {
          polling: 1000,
          timeout: PATIENCE,
        });
      });
      const [download] = await Promise.all([
        page.waitForEvent('download'),
        page.getByRole('button', { name: 'Download JSON' }).click(),
      ]);
      const report = JSON.parse(readFileSync(await download.path(), 'utf8')) as BenchReport;
      // Only a browser like a visitor's gives figures to compare with.
      if (args.length === 0) reports.push(report);
      return report;
    } finally {
      await browser.close();
    }
  } finally {
    await server.stop();
  }
}

export function describeBrowser({ browser, webGl, webGpu }: Hardware): string {
  return `${browser}. WebGL: ${describeAdapter(webGl)}. WebGPU: ${describeAdapter(webGpu)}.`;
}

function toMarkdown({ hardware, comparisons, timings, rates, notes }: BenchReport): string {
  const table = (head: string[], rows: string[][]): string[] =>
    rows.length > 0 ? [markdownTable(head, rows)] : [];
  return [
    describeBrowser(hardware),
    ...table(
      ['Work', 'Separatrix', 'Peer', "Peer's time", 'Ratio'],
      comparisons.map(({ work, oursMs, peer, peerMs }) => [
        work,
        ms(oursMs),
        peer,
        ms(peerMs),
        `${short(peerMs / oursMs)}×`,
      ]),
    ),
    ...table(
      ['Task', 'Time'],
      timings.map((timing) => [timing.work, ms(timing.ms)]),
    ),
    ...table(
      ['Playing', 'Frames a second', 'Longest task'],
      rates.map((rate) => [rate.work, rate.framesPerSecond.toFixed(0), describeLongestTask(rate)]),
    ),
    ...notes,
  ].join('\n\n');
}

export async function benchPage(parts: string[]): Promise<string> {
  return toMarkdown(await runBenchPage(parts));
}

/** Keeps what was measured, for the page to show beside a visitor's own figures. */
export async function renewOurFigures(machine: string): Promise<void> {
  if (reports.length === 0) return;
  const { figures } = JSON.parse(readFileSync(OUR_FIGURES, 'utf8')) as { figures: Record<string, number> };
  for (const { comparisons, timings, rates } of reports) {
    for (const { work, oursMs } of comparisons) figures[work] = short(oursMs);
    for (const timing of timings) figures[timing.work] = short(timing.ms);
    for (const { work, framesPerSecond } of rates) figures[work] = short(framesPerSecond);
  }
  const { browser, webGl } = reports[0].hardware;
  const drawing = webGl?.isSoftware === false ? webGl.name : 'no GPU';
  writeFileSync(
    OUR_FIGURES,
    `${JSON.stringify({ machine: `${machine}, ${drawing}, ${browser}`, figures }, null, 2)}\n`,
  );
}
