import type { Browser } from 'playwright-core';
import { afterAll, beforeAll, expect, test, vi } from 'vitest';
import { PASSWORD, signUp } from '../support/client';
import { startServer, type TestServer } from '../support/server';
import { presetInput, Simulations } from '../support/simulations';
import { launchPlainBrowser } from '../support/tab';
import { eventually } from '../support/tryPage';
import { openWizard } from '../support/wizard';

vi.setConfig({ testTimeout: 300_000 });

const TWIN = 'isttok2024';
const input = { ...(await presetInput(TWIN)), steps_num: 2 };
let server: TestServer;
let browser: Browser;

beforeAll(async () => {
  [server, browser] = await Promise.all([startServer(), launchPlainBrowser()]);
});
afterAll(() => Promise.all([browser.close(), server.stop()]));

test('no draft replaces another, and a re-run outlasts a log-in and its parent', async () => {
  const user = await signUp(server.url, 'Drafter');
  const runs = new Simulations(user, user.workspaceId);
  const first = await runs.start(TWIN, input, { name: 'First' });
  await runs.start(TWIN, input, { name: 'Second' });
  const app = await openWizard(browser, user);
  const { page, button, field, sees } = app;
  const drafts = page.getByRole('region', { name: 'Drafts' }).getByRole('link');
  const savedSteps = async () => (await app.savedInputs()).map(({ steps_num }) => steps_num).sort();
  async function rerun(name: string) {
    await button(`Actions for ${name}`).click();
    await app.menuItem('Re-run with modifications').click();
  }

  await page.goto(`${app.home}/simulations`);
  await rerun('First');
  // The click that leaves the page is also what ends the typing.
  await field('steps_num').fill('3');
  await app.link('Simulations').click();
  await rerun('Second');
  await app.enter('steps_num', '4');
  await button('Cancel Re-run').dblclick();
  await button('Keep draft').click();
  await eventually(() => drafts.allInnerTexts()).toEqual(['Re-run of Second', 'Re-run of First']);
  await app.expectAccessible('the drafts');

  await app.beginOn(TWIN);
  await app.enter('steps_num', '5');
  await eventually(savedSteps).toEqual([3, 4, 5]);
  const other = await page.context().newPage();
  await other.goto(page.url());
  const otherField = other.getByRole('textbox', { name: 'steps_num', exact: true });
  await otherField.fill('6');
  await eventually(savedSteps).toEqual([3, 4, 6]);
  await app.enter('steps_num', '7');
  await eventually(savedSteps).toEqual([3, 4, 6, 7]);
  await other.close();

  await app.link('Simulations').click();
  await app.link('Re-run of First').click();
  await sees('Your draft is as you left it');
  await page.context().clearCookies();
  await user.ok(`DELETE ${runs.path}/${first}/`);
  await page.reload();
  await app.fill({ 'E-mail': user.email, Password: PASSWORD });
  await page.keyboard.press('Enter');
  await app.heading('Re-run Simulation').waitFor();
  await button('Next').click();
  await button('Start').click();
  await sees('The run that it was copied from has been deleted.');
  expect((await user.ok(`GET ${runs.path}/`)).results[0]).toMatchObject({
    parent_id: null,
    progress: { steps_num: 3 },
  });

  await button('Delete the draft Re-run of Second').click();
  await button('Delete').click();
  await eventually(savedSteps).toEqual([6, 7]);
});

test('both drafts that version 1 stored open whole', async () => {
  const user = await signUp(server.url, 'Returning');
  const runs = new Simulations(user, user.workspaceId);
  const parent = await runs.status(await runs.start(TWIN, input));
  const app = await openWizard(browser, user);
  const { page, button, field } = app;
  const common = {
    version: 1,
    selection: { digital_twin: TWIN, simulation_type: parent.type.id, simulator: parent.simulator.id },
    origin: { name: 'mine.json' },
    stage: 2,
  };
  const stored = {
    new: {
      ...common,
      parentId: null,
      tab: 'json',
      unparsed: '{"steps_num": 33 oops',
      json: { ...input, steps_num: 3 },
    },
    rerun: { ...common, parentId: parent.id, tab: 'ui', json: { ...input, steps_num: 4 } },
  };
  await page.goto(app.home);
  await page.evaluate(
    async ([prefix, records]) => {
      const opening = indexedDB.open('separatrix-simulation-drafts');
      opening.onupgradeneeded = () => opening.result.createObjectStore('drafts');
      await new Promise((resolve) => (opening.onsuccess = resolve));
      const writing = opening.result.transaction('drafts', 'readwrite');
      for (const [kind, record] of Object.entries(records))
        writing
          .objectStore('drafts')
          .put({ ...record, json: new Blob([JSON.stringify(record.json)]) }, prefix + kind);
      await new Promise((resolve) => (writing.oncomplete = resolve));
    },
    [`${user.id}/${user.workspaceId}/`, stored] as const,
  );

  await app.link('Simulations').click();
  await button('New Simulation').click();
  await app.sees('33 oops');
  await button('Go back to the last valid text').click();
  await app.sees('"steps_num": 3,');
  await app.link('Simulations').click();
  await app.link('Re-run of a simulation').click();
  await eventually(() => field('steps_num').inputValue()).toBe('4');
  await app.sees('mine.json');
  await button('Next').click();
  await button('Start').click();
  await app.sees('2 simulations');
  expect((await user.ok(`GET ${runs.path}/`)).results[0].parent_id).toBe(parent.id);
});

test("a second tab's rename is neither missed nor undone", async () => {
  const user = await signUp(server.url, 'Namer');
  const runs = new Simulations(user, user.workspaceId);
  const { id } = await runs.ended(await runs.start(TWIN, input, { name: 'Old' }));
  const rename = (name: string) => user.ok(`PATCH ${runs.path}/${id}/`, { name });
  const app = await openWizard(browser, user);
  await app.page.goto(`${app.home}/simulations`);
  await app.button('Actions for Old').click();
  await rename('Newer');
  await app.menuItem('Rename').click();
  await eventually(() => app.field('Name').inputValue()).toBe('Newer');
  await rename('Newest');
  await app.button('Save').click();
  await app.button('Newest').waitFor();
});
