import { readFileSync } from 'node:fs';
import type { Page } from 'playwright-core';
import {
  describeAdapter,
  describeLongestTask,
  type BenchReport,
  type Hardware,
} from '../src/model/platform/benchmark';
import { launchBrowser } from '../tests/support/browser';
import { startServer } from '../tests/support/server';
import { markdownTable } from './docs';

const PATIENCE = 10 * 60_000;
const short = (value: number): number => Number(value.toPrecision(3));

/**
 * Runs some parts of the /bench page, as a visitor would. It needs the built server and web app.
 * @param watch is given the run to start
 */
export async function runBenchPage(
  parts: string[],
  watch = (_: Page, run: () => Promise<void>): Promise<unknown> => run(),
): Promise<BenchReport> {
  const server = await startServer();
  try {
    const browser = await launchBrowser();
    try {
      const page = await browser.newPage({ viewport: { width: 1280, height: 800 } });
      await page.goto(`${server.url}/bench${parts.length > 0 ? `?only=${parts.join(',')}` : ''}`);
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
      return JSON.parse(readFileSync(await download.path(), 'utf8')) as BenchReport;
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

function toMarkdown({ hardware, comparisons, rates, notes }: BenchReport): string {
  const ratios = comparisons.map(({ work, oursMs, peer, peerMs }) => [
    work,
    `${short(oursMs)} ms`,
    peer,
    `${short(peerMs)} ms`,
    `${short(peerMs / oursMs)}×`,
  ]);
  const frames = rates.map((rate) => [rate.work, rate.framesPerSecond.toFixed(0), describeLongestTask(rate)]);
  return [
    describeBrowser(hardware),
    markdownTable(['Work', 'Separatrix', 'Peer', "Peer's time", 'Ratio'], ratios),
    ...(frames.length > 0 ? [markdownTable(['Playing', 'Frames a second', 'Longest task'], frames)] : []),
    ...notes,
  ].join('\n\n');
}

/** Against Plotly and uPlot, and frame rates. */
export async function benchPlots(): Promise<string> {
  return toMarkdown(await runBenchPage(['plotly', 'uplot', 'rates']));
}

export async function benchWebGpu(): Promise<string> {
  return toMarkdown(await runBenchPage(['webgpu']));
}
