// Stock Firefox and WebKitGTK, which Playwright cannot drive. The first speaks WebDriver BiDi, and the second classic
// WebDriver only.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { launch } from 'puppeteer-core';
import { By, WebDriver } from 'selenium-webdriver';
import { Executor, HttpClient } from 'selenium-webdriver/http';
import { findFreePort } from 'selenium-webdriver/net/portprober';
import { DriverService } from 'selenium-webdriver/remote';
import { onTestFinished } from 'vitest';

/** What both can do. It is closed when its test ends. */
export interface Driver {
  goTo(url: string): Promise<unknown>;
  evaluate<Arg, Result>(work: (arg: Arg) => Result | Promise<Result>, arg: Arg): Promise<Result>;
  click(x: number, y: number): Promise<unknown>;
  type(text: string): Promise<unknown>;
  chooseFile(path: string): Promise<unknown>;
}

const SIZE = { width: 1280, height: 900 };
const FILE_INPUT = 'input[type=file]';

const onPath = (...names: string[]) =>
  names
    .flatMap((name) => (process.env.PATH ?? '').split(delimiter).map((folder) => join(folder, name)))
    .find((path) => existsSync(path));

const programs = {
  firefox: onPath('firefox-esr'),
  webKit: onPath('WebKitWebDriver'),
  screen: onPath('Xvfb'),
};

/** WebKitGTK cannot run without a screen, and Firefox has no WebGL without one. */
async function startScreen() {
  const screen = spawn(
    programs.screen!,
    ['-displayfd', '1', '-nolisten', 'tcp', '-screen', '0', '1400x1100x24'],
    {
      stdio: ['ignore', 'pipe', 'ignore'],
    },
  );
  onTestFinished(() => void screen.kill());
  const [number] = await once(screen.stdout, 'data');
  return { PATH: process.env.PATH!, HOME: process.env.HOME!, DISPLAY: `:${String(number).trim()}` };
}

async function openFirefox(): Promise<Driver> {
  const browser = await launch({
    browser: 'firefox',
    defaultViewport: SIZE,
    timeout: 120_000,
    executablePath: programs.firefox,
    headless: false,
    env: await startScreen(),
  });
  onTestFinished(() => browser.close());
  const page = await browser.newPage();
  return {
    goTo: (url) => page.goto(url, { timeout: 0 }),
    evaluate: (work, arg) => page.evaluate(work as any, arg),
    click: (x, y) => page.mouse.click(x, y),
    type: (text) => page.keyboard.type(text),
    chooseFile: async (path) => (await page.$(FILE_INPUT))!.uploadFile(path),
  };
}

async function openWebKit(): Promise<Driver> {
  const port = await findFreePort('127.0.0.1');
  const env = await startScreen();
  const service = new DriverService(programs.webKit!, {
    hostname: '127.0.0.1',
    port,
    args: [`--port=${port}`],
    env,
  });
  onTestFinished(() => service.kill());
  const executor = new Executor(new HttpClient(await service.start()));
  const browser = await WebDriver.createSession(executor, { browserName: 'MiniBrowser' });
  onTestFinished(() => browser.quit());
  await browser.manage().window().setRect(SIZE);
  return {
    goTo: (url) => browser.get(url),
    evaluate: (work, arg) => browser.executeScript(work, arg),
    click: (x, y) => browser.actions().move({ x, y, duration: 0 }).click().perform(),
    type: (text) => browser.switchTo().activeElement().sendKeys(text),
    chooseFile: (path) => browser.findElement(By.css(FILE_INPUT)).sendKeys(path),
  };
}

const needs = (program: string | undefined, name: string) =>
  program && programs.screen ? undefined : `needs Debian's ${name} and xvfb`;

/** `absence` says why it cannot be opened here. */
export const OTHER_BROWSERS = [
  { name: 'Firefox', open: openFirefox, absence: needs(programs.firefox, 'firefox-esr') },
  { name: 'WebKitGTK', open: openWebKit, absence: needs(programs.webKit, 'webkit2gtk-driver') },
];
