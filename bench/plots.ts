import { readFileSync } from 'node:fs';
import { describeAdapter, describeLongestTask, type BenchReport } from '../src/model/platform/benchmark';
import { launchBrowser } from '../tests/support/browser';
import { startServer } from '../tests/support/server';
import { markdownTable } from './docs';

const PATIENCE = 10 * 60_000;
const short = (value: number): number => Number(value.toPrecision(3));

/** Runs some parts of the /bench page, as a visitor would. It needs the built server and web app. */
async function runBenchPage(parts: string[]): Promise<BenchReport> {
  const server = await startServer();
  try {
    const browser = await launchBrowser();
    try {
      const page = await browser.newPage({ viewport: { width: 1280, height: 800 } });
      await page.goto(`${server.url}/bench?only=${parts.join(',')}`);
      await page.getByRole('button', { name: 'Run the benchmarks' }).click();
      // Polling for a control would take time from the measurements.
      await page.locator('[data-finished]').waitFor({ state: 'attached', timeout: PATIENCE });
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
    `${hardware.browser}. WebGL: ${describeAdapter(hardware.webGl)}. WebGPU: ${describeAdapter(hardware.webGpu)}.`,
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
