import { readFileSync } from 'node:fs';
import type { ReplicaExport } from '../../src/model/replica/file';
import type { Page } from 'playwright-core';

/** R and Z [mm]. */
export type At = readonly [r: number, z: number];
type Modifier = 'Shift' | 'Alt' | 'Meta' | 'Control';
type PolygonTool = 'Vessel' | 'Limiter' | 'TF coil' | 'Blanket';

/**
 * Opens the replica builder, and works it with real pointer events at given millimetres. Points land within a
 * pixel of where they are asked for. An empty canvas shows R up to 3 m and Z within ±2 m, until `chooseHeight`.
 */
export async function openBuilder(page: Page, workspaceId: string) {
  await page.goto(`/app/${workspaceId}/replica-builder`);
  const canvas = page.getByRole('application', { name: 'Drawing' });
  const frame = canvas.locator('[data-millimetres]').first();
  await frame.waitFor({ state: 'attached' });
  const button = (name: string) => page.getByRole('button', { name, exact: true });
  const field = (name: string) => page.getByRole('textbox', { name, exact: true });
  const tool = (name: string) =>
    page.getByRole('group', { name: 'Tools' }).getByRole('button', { name, exact: true });

  /** Where positions are in the window. */
  async function pixelsOf(...positions: At[]): Promise<[number, number][]> {
    const { matrix, box } = await frame.evaluate(async (group: SVGGElement) => {
      await new Promise(requestAnimationFrame);
      const { a, d, e, f } = group.getScreenCTM()!;
      return {
        matrix: { a, d, e, f },
        box: group.ownerSVGElement!.getBoundingClientRect().toJSON() as DOMRect,
      };
    });
    return positions.map(([r, z]) => {
      const [x, y] = [matrix.a * r + matrix.e, matrix.d * z + matrix.f];
      if (x < box.left || x > box.right || y < box.top || y > box.bottom)
        throw new Error(`R ${r}, Z ${z} is out of view.`);
      return [x, y];
    });
  }

  async function holding(keys: Modifier[], work: () => Promise<void>) {
    for (const key of keys) await page.keyboard.down(key);
    await work();
    for (const key of keys) await page.keyboard.up(key);
  }

  async function clickAll(positions: readonly At[]) {
    for (const pixel of await pixelsOf(...positions)) await page.mouse.click(...pixel);
  }

  /** Leaves the button down, with the pointer at `to`. */
  async function beginDrag(from: At, to: At, steps = 3) {
    const [start, end] = await pixelsOf(from, to);
    await page.mouse.move(...start);
    await page.mouse.down();
    await page.mouse.move(...end, { steps });
  }

  async function draw(element: string, positions: readonly At[]) {
    await tool(element).click();
    await clickAll(positions);
    await tool('Select').and(page.locator('[aria-pressed=true]')).waitFor();
  }

  return {
    canvas,
    tool,
    field,
    pixelsOf,
    beginDrag,
    /** The drawn shapes that match a selector such as `[data-element=coil]` or `[data-severity=error]`. */
    shapes: (selector = '') => canvas.locator(`[data-shapes] path${selector}`),
    /** Pixels per millimetre. */
    zoom: () => frame.evaluate((group: SVGGElement) => group.getCTM()!.a),
    chooseHeight: (height: '1 m' | '4 m' | '10 m' | '20 m') =>
      page.getByText(height, { exact: true }).click(),
    openPanel: (name: 'Inspector' | 'Shapes' | 'Physics') => page.getByRole('tab', { name }).click(),

    click: (position: At, ...keys: Modifier[]) => holding(keys, () => clickAll([position])),
    drag: (from: At, to: At, ...keys: Modifier[]) =>
      holding(keys, async () => {
        await beginDrag(from, to);
        await page.mouse.up();
      }),

    // Each leaves the new shape selected, so that `setFields` applies to it.
    drawPolygon: (element: PolygonTool, corners: readonly At[]) => draw(element, [...corners, corners[0]]),
    drawCoil: ([r, z]: At, width: number, height = width, element: 'Coil' | 'Passive' = 'Coil') =>
      draw(element, [
        [r - width / 2, z - height / 2],
        [r + width / 2, z - height / 2],
        [r + width / 2, z + height / 2],
      ]),
    drawProbe: (tail: At, head: At) => draw('Probe', [tail, head]),
    drawLoop: (position: At) => draw('Loop', [position]),

    /** Types into fields of the inspector or of an open popover, by their labels. */
    async setFields(values: Record<string, string | number>) {
      for (const [label, value] of Object.entries(values)) {
        // Until the panel has caught up, its fields belong to the last selection.
        await page.locator('[data-side-panel][aria-busy=false]').waitFor({ state: 'attached' });
        await field(label).fill(String(value));
        await field(label).press('Enter');
      }
    },

    /** The messages of the validity rules, once the drawing has been checked. */
    async problems(): Promise<string[]> {
      const list = page.locator('[aria-label=Problems][aria-busy=false]');
      await list.waitFor({ state: 'attached' });
      return list.getByRole('button').allTextContents();
    },

    async importFile(content: Buffer | string, name = 'replica.json') {
      const [chooser] = await Promise.all([
        page.waitForEvent('filechooser'),
        button('Import from file').click(),
      ]);
      await chooser.setFiles({ name, buffer: Buffer.from(content), mimeType: 'application/json' });
    },

    async exportFile(): Promise<ReplicaExport> {
      const [download] = await Promise.all([page.waitForEvent('download'), button('Export to file').click()]);
      if (download.suggestedFilename() !== 'replica-builder-export.json')
        throw new Error('The export is misnamed.');
      return JSON.parse(readFileSync(await download.path(), 'utf8'));
    },
  };
}

export type Builder = Awaited<ReturnType<typeof openBuilder>>;
