import { existsSync } from 'node:fs';
import { createRequire } from 'node:module';
import { delimiter, join } from 'node:path';
import { run } from './tasks.js';

const COMMANDS = ['chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable'];
const INSTALL_PLACES = [
  '/Applications/Chromium.app/Contents/MacOS/Chromium',
  '/Applications/Google Chrome.app/Contents/MacOS/Google Chrome',
  'C:\\Program Files\\Google\\Chrome\\Application\\chrome.exe',
];

/** @returns {string | undefined} `CHROMIUM_PATH`, an installed Chromium, or Playwright's own copy */
export function findChromium() {
  if (process.env.CHROMIUM_PATH) return process.env.CHROMIUM_PATH;
  const folders = (process.env.PATH ?? '').split(delimiter);
  const onPath = COMMANDS.flatMap((command) => folders.map((folder) => join(folder, command)));
  const installed = [...onPath, ...INSTALL_PLACES].find((path) => existsSync(path));
  if (installed) return installed;

  /** @type {typeof import('playwright-core')} */
  const playwright = createRequire(import.meta.url)('playwright-core');
  const downloaded = playwright.chromium.executablePath();
  return existsSync(downloaded) ? downloaded : undefined;
}

/** Installs Debian's Chromium when run as root there, and otherwise Playwright's. @returns {void} */
export function ensureChromium() {
  if (findChromium()) return;
  console.error('Installing Chromium for the browser tests…');
  if (process.getuid?.() === 0 && existsSync('/etc/debian_version')) {
    run('apt-get', ['update', '-qq'], { probe: true });
    run('apt-get', ['install', '-y', '-qq', '--no-install-recommends', 'chromium'], { probe: true });
  }
  if (!findChromium()) run(process.execPath, ['node_modules/playwright-core/cli.js', 'install', 'chromium']);
}
