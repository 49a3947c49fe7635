import { launchBrowser } from '../tests/support/browser';
import { startServer } from '../tests/support/server';

const VISITS = 3;

/**
 * Milliseconds from pressing Run on a freshly loaded /try until the first flux map is on the screen, as the
 * median of three visits with nothing cached. It needs the built server and web app.
 */
export async function measureFirstFrame(): Promise<number> {
  const server = await startServer();
  try {
    const browser = await launchBrowser();
    try {
      const times: number[] = [];
      for (let visit = 0; visit < VISITS; visit++) {
        const page = await browser.newPage({ viewport: { width: 1280, height: 720 } });
        await page.goto(`${server.url}/try`);
        // Once the page invites it, with no further wait for anything to warm up.
        await page.getByText('Press Run').waitFor();
        await page.evaluate(() =>
          addEventListener(
            'click',
            ({ timeStamp }) => performance.mark('pressed', { startTime: timeStamp }),
            true,
          ),
        );
        await page.getByRole('button', { name: 'Run', exact: true }).click();
        await page.waitForFunction(() => performance.getEntriesByName('first-frame').length > 0);
        times.push(await page.evaluate(() => performance.measure('wait', 'pressed', 'first-frame').duration));
        await page.close();
      }
      return times.sort((a, b) => a - b)[(VISITS - 1) / 2];
    } finally {
      await browser.close();
    }
  } finally {
    await server.stop();
  }
}
