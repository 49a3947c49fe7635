import { launchBrowser } from '../tests/support/browser';
import { signUp } from '../tests/support/client';
import { startServer } from '../tests/support/server';

/** Bytes of script, as sent with gzip, that a browser with nothing cached fetches for the dashboard. */
export async function measureFirstLoad(): Promise<number> {
  const [server, browser] = await Promise.all([startServer(), launchBrowser()]);
  try {
    const user = await signUp(server.url, 'Visitor');
    const page = await browser.newPage();
    await page.context().addCookies(user.cookies);
    await page.goto(`${server.url}/app/${user.workspaceId}`, { waitUntil: 'networkidle' });
    await page.getByRole('heading', { name: 'Dashboard' }).waitFor();
    return await page.evaluate(() =>
      (performance.getEntriesByType('resource') as PerformanceResourceTiming[])
        .filter((entry) => entry.name.endsWith('.js'))
        .reduce((sum, { encodedBodySize }) => sum + encodedBodySize, 0),
    );
  } finally {
    await Promise.all([browser.close(), server.stop()]);
  }
}
