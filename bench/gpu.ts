import { SOFTWARE_RENDERER } from '../src/model/platform/benchmark';
import { launchBrowser } from '../tests/support/browser';
import { benchMaps } from './maps';
import { benchPage } from './plots';

export async function hasGpu(): Promise<boolean> {
  const browser = await launchBrowser();
  try {
    const { gpu } = await (await browser.newBrowserCDPSession()).send('SystemInfo.getInfo');
    const name = gpu.auxAttributes?.glRenderer;
    return Boolean(name) && !SOFTWARE_RENDERER.test(name!);
  } finally {
    await browser.close();
  }
}

/** All that a GPU bears on. Null without one, so that the figures of a machine that had one stay. */
export async function benchGpu(machine: string): Promise<string | null> {
  if (!(await hasGpu())) return null;
  return [
    `Measured on ${machine}.`,
    await benchMaps(true),
    await benchPage(['plotly', 'uplot', 'rates', 'webgpu']),
  ].join('\n\n');
}
