// The Graphs page on a 2 GB file of flux maps, and on one with a tenth of its frames. It needs the built server and app.
import { createReadStream, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { median, sum } from 'es-toolkit';
import { File, ready } from 'h5wasm/node';
import type { BrowserContext, Page } from 'playwright-core';
import { evenlySpaced } from '../src/model/geometry/polylines';
import { formatBytes } from '../src/model/text/bytes';
import { launchBrowser } from '../tests/support/browser';
import { signUp, type Person } from '../tests/support/client';
import { startServer } from '../tests/support/server';
import { withBareTab } from './bareTab';
import { markdownTable } from './docs';

const SIDE = 257;
const FRAMES = 7600;
const BATCH = 20;
/** More frames than the caches hold. */
const STRETCH = 120;
const STRETCHES = 3;
const VIEWPORT = { width: 1280, height: 720 };
const VISITS = 3;
const MAP = 'canvas[aria-label="Magnetic equilibrium"][aria-busy="false"]';

/** In NSFsim's layout, with 32-bit values and one chunk for each frame. A blob moves up and down. */
async function writeMaps(path: string, frames: number): Promise<void> {
  await ready;
  const file = new File(path, 'w');
  const group = file.create_group('NSFS').create_group('OUTPUT').create_group('PSIRZ');
  const [z, r] = [evenlySpaced(-1, 1, SIDE), evenlySpaced(1, 3, SIDE)];
  [evenlySpaced(0, frames - 1, frames), z, r].forEach((data, axis) =>
    group.create_dataset({ name: `dim_${axis}`, data }),
  );
  const batch = Float32Array.from({ length: BATCH * SIDE * SIDE }, (_, i) => {
    const lift = 0.3 * Math.sin((2 * Math.PI * Math.floor(i / SIDE ** 2)) / BATCH);
    return 4e4 * Math.exp(-3 * ((r[i % SIDE] - 2) ** 2 + (z[Math.floor(i / SIDE) % SIDE] - lift) ** 2));
  });
  const growing = { shape: [BATCH, SIDE, SIDE], maxshape: [null, SIDE, SIDE], chunks: [1, SIDE, SIDE] };
  const psi = group.create_dataset({ name: 'data', data: batch, ...growing });
  psi.resize([frames, SIDE, SIDE]);
  for (let first = BATCH; first < frames; first += BATCH) psi.write_slice([[first, first + BATCH]], batch);
  file.close();
}

async function uploadMaps(
  person: Person,
  folder: string,
  frames: number,
): Promise<{ id: string; original_size: number }> {
  const path = join(folder, 'maps.h5');
  await writeMaps(path, frames);
  const { request, finish } = person.beginUpload(person.workspaceId, 'maps.h5');
  await pipeline(createReadStream(path), request, { end: false });
  const { status, body } = await finish();
  rmSync(path);
  if (status !== 201) throw new Error(`The upload gave ${status}: ${JSON.stringify(body)}`);
  return body;
}

async function filesPage(context: BrowserContext, person: Person): Promise<Page> {
  const page = await context.newPage();
  await page.goto(`${person.url}/app/${person.workspaceId}/files`);
  await page.getByText('maps.h5').first().waitFor();
  return page;
}

/** From the click on the file, on the Files page, until its first map is drawn. */
async function openFile(page: Page, fileId: string): Promise<number> {
  await page.evaluate((map) => {
    addEventListener('click', ({ timeStamp }) => performance.mark('clicked', { startTime: timeStamp }), true);
    new MutationObserver((_, observer) => {
      if (!document.querySelector(map)) return;
      performance.mark('drawn');
      observer.disconnect();
    }).observe(document.body, { subtree: true, childList: true, attributeFilter: ['aria-busy'] });
  }, MAP);
  await page.locator(`a[href$="${fileId}"]`).first().click();
  await page.locator(MAP).waitFor();
  return page.evaluate(() => performance.measure('first frame', 'clicked', 'drawn').duration);
}

/** In the page: plays until it has asked for `count` more frames. A slow machine skips some, so the slider cannot tell. */
async function play({ map, count }: { map: string; count: number }): Promise<void> {
  while (!document.querySelector(map)) await new Promise((resume) => setTimeout(resume, 100));
  document.querySelector<HTMLElement>('[aria-label=Play]')?.click();
  const { postMessage } = Worker.prototype;
  await new Promise<void>((resolve) => {
    Worker.prototype.postMessage = function (this: Worker, ...args: unknown[]): void {
      if ((args[0] as { path?: string[] }).path?.[0] === 'frame' && --count === 0) resolve();
      Reflect.apply(postMessage, this, args);
    };
  });
  Worker.prototype.postMessage = postMessage;
}

function memoryWhilePlaying(person: Person, fileId: string): Promise<string> {
  const url = `${person.url}/app/${person.workspaceId}/research/graphs#${fileId}`;
  return withBareTab(url, person.headers.cookie, async (tab) => {
    const samples: number[] = [];
    while (samples.length < STRETCHES) {
      await tab.evaluate(play, { map: MAP, count: STRETCH });
      samples.push(Math.round((await tab.memory()) / 1e6));
    }
    return `${samples.join(', ')} MB`;
  });
}

/** In a browser that has just started, and then in a second tab of it. Each is the median of several browsers. */
async function firstMapTimes(person: Person, fileId: string): Promise<string[]> {
  const times: number[][] = [[], []];
  for (let visit = 0; visit < VISITS; visit++) {
    const browser = await launchBrowser();
    try {
      const context = await browser.newContext({ viewport: VIEWPORT });
      await context.addCookies(person.cookies);
      for (const ofTab of times) {
        const page = await filesPage(context, person);
        ofTab.push(await openFile(page, fileId));
        await page.close();
      }
    } finally {
      await browser.close();
    }
  }
  return times.map((ofTab) => `${Math.round(median(ofTab))} ms`);
}

async function bytesFetched(person: Person, fileId: string, frames: number): Promise<string[]> {
  const browser = await launchBrowser();
  try {
    const context = await browser.newContext({ viewport: VIEWPORT });
    context.setDefaultTimeout(300_000);
    await context.addCookies(person.cookies);
    let fileBytes = 0;
    const transfers: Promise<number>[] = [];
    context.on('response', (response) => {
      if (response.status() === 206) fileBytes += Number(response.headers()['content-length']);
    });
    const page = await filesPage(context, person);
    context.on('requestfinished', (request) =>
      transfers.push(
        request.sizes().then(
          ({ responseBodySize }) => responseBodySize,
          () => 0,
        ),
      ),
    );

    await openFile(page, fileId);
    const [firstBytes, allBytes] = [fileBytes, sum(await Promise.all(transfers))];
    context.removeAllListeners('requestfinished');

    const slider = page.getByRole('slider').first();
    const picture = (): Promise<string> =>
      page.locator(MAP).evaluate((canvas: HTMLCanvasElement) => canvas.toDataURL());
    const before = await picture();
    await slider.fill(String(frames - 15));
    while ((await picture()) === before) await page.waitForTimeout(50);
    const laterBytes = fileBytes - firstBytes;

    return [firstBytes, allBytes, laterBytes].map(formatBytes);
  } finally {
    await browser.close();
  }
}

export async function benchLargeFile(): Promise<string> {
  const folder = mkdtempSync(join(tmpdir(), 'separatrix-'));
  const server = await startServer();
  try {
    const person = await signUp(server.url, 'Reader');
    const columns: string[][] = [];
    for (const frames of [FRAMES, FRAMES / 10]) {
      const { id, original_size } = await uploadMaps(person, folder, frames);
      columns.push([
        `${frames.toLocaleString('en')} frames, ${formatBytes(original_size)}`,
        ...(await firstMapTimes(person, id)),
        ...(await bytesFetched(person, id, frames)),
        await memoryWhilePlaying(person, id),
      ]);
    }
    const [header, ...rows] = [
      `${SIDE} × ${SIDE} maps on the server`,
      'From a click on the file to its first map, with nothing cached',
      'The same in a new tab, with the scripts cached but none of the file',
      'Fetched of the file for it',
      'Fetched in all, with the scripts',
      'Fetched for a frame near the end',
      `The tab's memory after each ${STRETCH} frames of playing, with garbage collected`,
    ].map((label, row) => [label, ...columns.map((column) => column[row])]);
    return markdownTable(header, rows);
  } finally {
    await server.stop();
    rmSync(folder, { recursive: true, force: true });
  }
}
