// A short journey in the two engines that the other journeys leave out.
import { once } from 'node:events';
import { readdirSync, readFileSync } from 'node:fs';
import { createServer, request } from 'node:http';
import type { AddressInfo } from 'node:net';
import { expect, onTestFinished, test } from 'vitest';
import { runJson, scratchFolder } from './support/cli';
import { PASSWORD, signUp } from './support/client';
import { OTHER_BROWSERS, type Driver } from './support/otherBrowsers';
import { startServer } from './support/server';

const { path } = scratchFolder();
const PATIENTLY = { timeout: 120_000, interval: 250 };

test('no script imports the entry of a worker, which WebKit would then run twice', () => {
  const scripts = readdirSync('dist/web/assets')
    .filter((name) => name.endsWith('.js'))
    .map((name) => readFileSync(`dist/web/assets/${name}`, 'utf8'));
  const named = (pattern: RegExp) =>
    scripts.flatMap((code) => [...code.matchAll(pattern)].map(([, name]) => name));
  const workers = named(/new Worker\(new URL\([^)]*?([\w-]+\.js)/g);
  const imported = named(/(?:from|import)\s*\(?["'`]\.\/([\w.-]+\.js)/g);
  expect(workers).toContainEqual(expect.stringMatching(/^data-/));
  expect(imported).not.toEqual([]);
  expect(workers.filter((name) => imported.includes(name))).toEqual([]);
});

/** Holds back the code that the data worker loads, so that the page's calls reach it first. */
async function slowLinkTo(url: string) {
  const link = createServer((asked, reply) => {
    const { url: path = '', method, headers } = asked;
    const isHeld = path.startsWith('/assets/') && /\/assets\/data-[\w-]{8}\.js$/.test(headers.referer ?? '');
    const pass = () => {
      const onward = request(url + path, { method, headers }, (answer) => {
        const uncached = isHeld && { 'cache-control': 'no-store' };
        answer.pipe(reply.writeHead(answer.statusCode!, { ...answer.headers, ...uncached }));
      });
      asked.pipe(onward.on('error', () => reply.destroy()));
    };
    setTimeout(pass, isHeld ? 4000 : 0);
  }).listen(0, '127.0.0.1');
  await once(link, 'listening');
  onTestFinished(() => link.close().closeAllConnections());
  return `http://127.0.0.1:${(link.address() as AddressInfo).port}`;
}

function asUser(browser: Driver) {
  /** The middle of the first element that matches and holds the text, scrolled into view. */
  const place = (selector: string, text: string) =>
    browser.evaluate(
      ([selector, text]) => {
        const element = [...document.querySelectorAll(selector)].find((each) =>
          each.textContent.includes(text),
        );
        element?.scrollIntoView({ block: 'nearest' });
        const box = element?.getBoundingClientRect();
        return box ? [Math.round(box.x + box.width / 2), Math.round(box.y + box.height / 2)] : null;
      },
      [selector, text],
    );
  const textOf = (selector: string) =>
    browser.evaluate(
      (selector) =>
        [...document.querySelectorAll<HTMLElement>(selector)].map((each) => each.innerText).join('\n'),
      selector,
    );
  async function sees(selector: string, text = '') {
    await expect
      .poll(async () => ((await place(selector, text)) ? 'seen' : textOf('main')), {
        ...PATIENTLY,
        message: `${selector} ${text}`,
      })
      .toBe('seen');
  }
  async function click(selector: string, text = '', [right, down] = [0, 0]) {
    await sees(selector, text);
    // A menu slides into place.
    await browser.evaluate(
      () =>
        Promise.allSettled(
          document
            .getAnimations()
            .filter((each) => each.effect?.getTiming().iterations === 1)
            .map((each) => each.finished),
        ).then(() => true),
      null,
    );
    const [x, y] = (await place(selector, text))!;
    await browser.click(x + right, y + down);
  }
  return { sees, click, textOf };
}

const CARD = 'section:has([aria-roledescription=sortable])';
const PICTURE = 'canvas[role=img][aria-busy=false]';

test.for(OTHER_BROWSERS)(
  '$name: Try, an upload, Graphs and the builder',
  { tags: ['long'], timeout: 600_000 },
  async ({ open, absence }, { skip }) => {
    skip(absence !== undefined, absence);
    const server = await startServer();
    onTestFinished(() => server.stop());
    const [url, user, run] = await Promise.all([
      slowLinkTo(server.url),
      signUp(server.url, 'Visitor'),
      runJson('--twin', 'isttok2024', '-o', path('run.h5')),
    ]);
    const browser = await open();
    const { sees, click, textOf } = asUser(browser);

    await browser.goTo(`${url}/try?twin=isttok2024`);
    await click('button:enabled', 'Run');
    await sees('[aria-label="Run status"]', `${run.steps.toLocaleString('en')} steps`);
    await sees('[aria-label="Run status"]', 'Done');
    await sees('section[aria-label="Cross-section"] canvas');

    await browser.goTo(`${url}/app/login`);
    await click('input[type=email]');
    await browser.type(user.email);
    await click('input[type=password]');
    await browser.type(PASSWORD);
    await click('button[type=submit]');
    await click('a', 'Files');
    await sees('button', 'Upload File');
    await browser.chooseFile(path('run.h5'));
    await sees('td', 'run.h5');

    const { results } = await user.ok(`GET /workspaces/${user.workspaceId}/files/`);
    await browser.goTo(`${url}/app/${user.workspaceId}/research/graphs#${results[0].id}`);
    // Cards that are scrolled to ask for their data while the reader is still on its way.
    await sees(CARD);
    let scrolled = 0;
    const scrollOn = () =>
      browser.evaluate(
        ({ card, picture, index }) => {
          document.querySelectorAll(card)[index]?.scrollIntoView({ block: 'nearest' });
          return document.querySelector(`${card} ${picture}`) !== null;
        },
        { card: CARD, picture: PICTURE, index: scrolled++ },
      );
    await expect.poll(scrollOn, { ...PATIENTLY, interval: 800 }).toBe(true);
    expect(await textOf('[role=alert]')).toBe('');
    for (const card of ['Magnetic equilibrium', 'Plasma current']) {
      await sees(`section[aria-label="${card}"]`);
      await sees(`section[aria-label="${card}"] ${PICTURE}`);
    }

    await click('a', 'Replica Builder');
    await click('button[aria-label="Open twin"]:enabled');
    await click('[role=menuitem]', 'SMART');
    await sees('canvas[aria-label="Vacuum field of the coils"]');
    await click('[role=tab]', 'Physics');
    await click('button', 'Fit plasma');
    await sees('[aria-label="Fitted equilibrium"]');
    await click('button', 'Coil');
    // prettier-ignore
    for (const corner of [[-60, 0], [-110, 0], [-110, 30]]) await click('[role=application]', '', corner);
    await sees('[aria-label=Problems]', 'Shapes cannot be inside a limiter.');
    expect(await textOf('[role=alert]')).toBe('');
  },
);
