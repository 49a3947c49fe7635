import { SOFTWARE_RENDERER } from '../src/model/platform/benchmark';
import { launchBrowser } from '../tests/support/browser';
import { benchMaps } from './maps';
import { benchPage } from './plots';

async function adapterName(): Promise<string> {
  const browser = await launchBrowser();
  try {
    const { gpu } = await (await browser.newBrowserCDPSession()).send('SystemInfo.getInfo');
    return gpu.auxAttributes?.glRenderer ?? '';
  } finally {
    await browser.close();
  }
}

/** All that a GPU bears on. Null without one, so that the figures of a machine that had one stay. */
export async function benchGpu(machine: string): Promise<string | null> {
  const name = await adapterName();
  if (!name || SOFTWARE_RENDERER.test(name)) return null;
  return [
    `Measured on ${machine}.`,
    await benchMaps(),
    await benchPage(['plotly', 'uplot', 'rates', 'webgpu']),
  ].join('\n\n');
}
