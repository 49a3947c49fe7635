import type { Browser, Locator, Page } from 'playwright-core';
import { expect } from 'vitest';

/** Long enough for a loaded machine. Every wait ends as soon as its condition holds. */
const PATIENCE = 60_000;

export const eventually = <T>(read: () => Promise<T>) =>
  expect.poll(read, { timeout: PATIENCE, interval: 100 });

export type Colour = 'core' | 'separatrix' | 'copper' | 'blue' | 'paleBlue';
const COLOURS: Record<Colour, number[]> = {
  core: [250, 231, 35],
  separatrix: [255, 92, 92],
  copper: [205, 127, 62],
  blue: [37, 99, 235],
  paleBlue: [96, 165, 250],
};

/** The page /try, as a user sees and works it. */
export class TryPage {
  /** Uncaught errors, and requests to any other site. */
  readonly faults: string[] = [];

  private constructor(readonly page: Page) {}

  static async open(browser: Browser, origin: string, query = '?twin=d3d2024') {
    const page = await browser.newPage({ viewport: { width: 1280, height: 720 }, colorScheme: 'light' });
    page.setDefaultTimeout(PATIENCE);
    const tryPage = new TryPage(page);
    page.on('pageerror', (error) => tryPage.faults.push(error.message));
    page.on('request', (request) => {
      if (new URL(request.url()).origin !== origin && !request.url().startsWith('data:'))
        tryPage.faults.push(request.url());
    });
    await page.goto(`${origin}/try${query}`);
    await page.getByRole('main').or(page.getByRole('alert')).first().waitFor();
    return tryPage;
  }

  button = (name: string) => this.page.getByRole('button', { name, exact: true });
  field = (name: string) => this.page.getByRole('textbox', { name, exact: true });
  card = (name: string) => this.page.getByRole('region', { name, exact: true });
  alerts = async () => (await this.page.getByRole('alert').allInnerTexts()).join('\n');
  step = async () => Number(await this.page.getByRole('slider', { name: 'Time' }).inputValue());
  status = async () =>
    (await this.page.getByRole('status', { name: 'Run status' }).innerText()).replace(/\s+/g, ' ');

  /** The number in a card's legend, with all its digits. */
  async reading(card: string, series = 0) {
    return parseFloat((await this.card(card).locator('data').nth(series).getAttribute('value')) ?? '');
  }

  async enter(field: string, text: string) {
    await this.field(field).fill(text);
    await this.field(field).press('Enter');
  }

  async solve(steps: number) {
    await this.enter('Steps', String(steps));
    await eventually(this.status).toContain(`Done ${steps.toLocaleString('en')} steps`);
  }

  async drop(files: Record<string, string>) {
    const dataTransfer = await this.page.evaluateHandle((contents) => {
      const transfer = new DataTransfer();
      for (const [name, text] of Object.entries(contents)) transfer.items.add(new File([text], name));
      return transfer;
    }, files);
    await this.page.dispatchEvent('main', 'dragenter', { dataTransfer });
    await this.page.dispatchEvent('main', 'drop', { dataTransfer });
  }

  async download(button: string, path: string) {
    const [download] = await Promise.all([this.page.waitForEvent('download'), this.button(button).click()]);
    await download.saveAs(path);
  }

  /** Where on the page an element shows a colour, from a real screenshot. */
  async pixels(element: Locator, colour: Colour): Promise<{ x: number; y: number }[]> {
    const clip = (await element.boundingBox())!;
    const png = [...(await this.page.screenshot({ clip }))];
    return this.page.evaluate(
      async ({ png, clip, wanted }) => {
        const image = await createImageBitmap(new Blob([Uint8Array.from(png)]));
        const context = new OffscreenCanvas(image.width, image.height).getContext('2d', {
          willReadFrequently: true,
        })!;
        context.drawImage(image, 0, 0);
        const { data, width } = context.getImageData(0, 0, image.width, image.height);
        const found = [];
        for (let i = 0; i < data.length / 4; i++) {
          if (wanted.every((channel, c) => Math.abs(data[4 * i + c] - channel) < 24)) {
            found.push({ x: clip.x + (i % width), y: clip.y + Math.floor(i / width) });
          }
        }
        return found;
      },
      { png, clip, wanted: COLOURS[colour] },
    );
  }

  /** Of the cross-section's drawing, without its colour bar. */
  sectionPixels = (colour: Colour) =>
    this.pixels(this.card('Cross-section').locator('canvas').last(), colour);

  async close() {
    await this.page.close();
    expect(this.faults).toEqual([]);
  }
}
