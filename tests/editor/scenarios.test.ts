import { readFileSync } from 'node:fs';
import type { Browser } from 'playwright-core';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { signUp, type Person } from '../support/client';
import { SHORT_SCENARIO } from '../support/scenarios';
import { startServer, type TestServer } from '../support/server';
import { launchPlainBrowser, openTab } from '../support/tab';
import { eventually } from '../support/tryPage';

const LONG = { tags: ['long'], timeout: 400_000 };
const MET = 'The scenario is met';

let server: TestServer;
let browser: Browser;
beforeAll(async () => {
  [server, browser] = await Promise.all([startServer(), launchPlainBrowser()]);
});
afterAll(() => Promise.all([browser.close(), server.stop()]));

async function open(person: Person) {
  const tab = await openTab(browser, person, { viewport: { width: 1440, height: 900 } });
  const { page } = tab;
  const field = (name: string) => page.getByRole('textbox', { name, exact: true });
  return {
    ...tab,
    field,
    list: `/app/${person.workspaceId}/scenarios`,
    async enter(name: string, text: string) {
      await field(name).fill(text);
      await field(name).press('Enter');
    },
    async drag(handle: ReturnType<typeof field>, dx: number, dy: number) {
      const { x, y, width, height } = (await handle.boundingBox())!;
      await page.mouse.move(x + width / 2, y + height / 2);
      await page.mouse.down();
      await page.mouse.move(x + width / 2 + dx, y + height / 2 + dy, { steps: 5 });
      await page.mouse.up();
    },
  };
}

test("from New Scenario to the run's graphs, and back", LONG, async () => {
  const ada = await signUp(server.url, 'Designer');
  const app = await open(ada);
  const { page, button, sees, field } = app;
  await page.goto(app.list);
  await sees('No scenarios yet');
  await button('New Scenario').click();
  await button('Create').dblclick();
  await sees(MET);
  await app.expectAccessible('the editor');

  const sketch = () => page.locator('[data-part=sketch]').getAttribute('d');
  const [radius, first] = [await field('Minor radius').inputValue(), await sketch()];
  await app.drag(button('Outline, outer'), -6, 0);
  await eventually(sketch).not.toBe(first);
  await eventually(async () => Number(await field('Minor radius').inputValue())).toBeLessThan(Number(radius));
  await button('Undo').click();
  await eventually(() => field('Minor radius').inputValue()).toBe(radius);
  await page.keyboard.press('Control+y');

  const heating = page.getByRole('slider', { name: 'Ion heating of keyframe 5' });
  await app.drag(heating, 0, 10);
  const megawatts = Number(await heating.getAttribute('aria-valuenow'));
  expect(megawatts).toBeGreaterThan(3);
  expect(megawatts).toBeLessThan(5);
  await eventually(() => field('Ion heating').inputValue()).toBe(String(megawatts));

  await page.reload();
  await sees('Your unsaved changes are back');
  await sees(MET);
  await button('Simulate').dblclick();
  await page.getByRole('dialog').getByRole('link', { name: 'Open Graphs' }).click();
  expect((await ada.ok(`GET /workspaces/${ada.workspaceId}/simulations/`)).count).toBe(1);
  await sees('Plasma current');

  await page.goBack();
  await app.link('Open its scenario').click();
  await button('Saved').waitFor();
  expect(Number(await heating.getAttribute('aria-valuenow'))).toBe(megawatts);

  await page.goBack();
  await app.link('Make a scenario').click();
  await field('Name').fill('From the run');
  await button('Create').click();
  await sees(MET);
  await app.link('All scenarios').click();
  await eventually(() => page.getByRole('row').count()).toBe(3);
  await app.expectAccessible('the list');
});

test('a miss is shown on the timeline, slips are caught, and two tabs lose nothing', LONG, async () => {
  const ada = await signUp(server.url, 'Ada');
  const [app, other] = [await open(ada), await open(ada)];
  const { page, button, sees, field } = app;
  const pick = async (text: string) => {
    const [chooser] = await Promise.all([page.waitForEvent('filechooser'), button('Import').click()]);
    await chooser.setFiles({ name: 'short.json', mimeType: 'application/json', buffer: Buffer.from(text) });
  };
  await page.goto(app.list);
  await pick(JSON.stringify({ ...SHORT_SCENARIO, keyframes: SHORT_SCENARIO.keyframes.toReversed() }));
  await sees('keyframes[1].time must be later');
  await pick(JSON.stringify(SHORT_SCENARIO));
  await sees(MET);
  await other.page.goto(page.url());

  await app.enter('Current', '0.5 MA please');
  await sees('Correct this entry to save or simulate');
  expect(await button('Simulate').isDisabled()).toBe(true);
  await app.enter('Current', '2.5');
  await sees(/^Not met at/);
  await app.enter('Current', '0.48');
  await button('Keyframe 3').press('ArrowRight');
  await eventually(async () => Number(await field('Time').inputValue())).toBeGreaterThan(0.3);
  await button('Add one after it').click();
  await sees('Keyframe 4 of 4');
  await button('Keyframe 4').press('Delete');
  await sees('Keyframe 3 of 3');

  await other.enter('Name', ' ');
  await other.sees('Name is empty. Give the scenario a name.');
  expect(await other.button('Simulate').isDisabled()).toBe(true);
  await other.field('Name').fill('Theirs');
  await other.button('Save').click();
  await other.button('Saved').waitFor();
  await page.keyboard.press('Control+s');
  await sees('This scenario was saved elsewhere');
  await button('Save mine as a copy').click();
  await eventually(() => field('Name').inputValue()).toBe('Short (copy)');
  await button('Export').click();
  const [download] = await Promise.all([page.waitForEvent('download'), app.menuItem('The scenario').click()]);
  expect(JSON.parse(readFileSync(await download.path(), 'utf8')).keyframes[1].ip).toBe(4.8e5);

  await app.link('All scenarios').click();
  await button('Actions for Theirs').click();
  await app.menuItem('Delete').click();
  await button('Delete').click();
  await app.loses(app.link('Theirs'));
  await other.field('Name').fill('Too late');
  await other.button('Save').click();
  await other.sees('This scenario has been deleted');
});
