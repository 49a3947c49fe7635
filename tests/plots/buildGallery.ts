import type { Page } from 'playwright-core';
import { build } from 'vite';

const FOLDER = 'build/gallery';

export async function buildGallery() {
  await build({
    mode: 'production',
    logLevel: 'error',
    base: '/gallery/',
    define: { 'process.env.NODE_ENV': '"production"' },
    oxc: { jsx: { development: false } },
    build: {
      outDir: FOLDER,
      minify: false,
      reportCompressedSize: false,
      rolldownOptions: { input: 'tests/plots/index.html' },
    },
  });
}

/** On the server's origin, so that the page reaches its API. */
export async function openGallery(page: Page, origin: string) {
  await page
    .context()
    .route(`${origin}/gallery/**`, (route) =>
      route.fulfill({ path: new URL(route.request().url()).pathname.replace('/gallery', FOLDER) }),
    );
  await page.goto(`${origin}/gallery/tests/plots/index.html`);
  await page.waitForFunction(() => 'show' in window);
}
