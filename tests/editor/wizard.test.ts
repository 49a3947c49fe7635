import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Browser, Locator } from 'playwright-core';
import { afterAll, beforeAll, expect, test, vi } from 'vitest';
import { loadPreset } from '../../src/twins';
import { admit, signUp } from '../support/client';
import { datasets } from '../support/datasets';
import { longInput } from '../support/longInput';
import { startServer, type TestServer } from '../support/server';
import { sharedPath, testWithStandIn } from '../support/shared';
import { Simulations } from '../support/simulations';
import { launchPlainBrowser } from '../support/tab';
import { eventually } from '../support/tryPage';
import { openWizard } from '../support/wizard';

vi.setConfig({ testTimeout: 400_000 });

const { steps: presetSteps, ...presetParameters }: any = (await loadPreset('d3d2024')).input;
const { signals } = presetSteps[0];
const shortInput = {
  ...presetParameters,
  steps_num: 3,
  steps: [{ step: 0, signals }, { step: 10 }, { step: 20, signals: signals.with(0, 5000) }],
};
let server: TestServer;
let browser: Browser;

beforeAll(async () => {
  [server, browser] = await Promise.all([startServer(), launchPlainBrowser()]);
});
afterAll(() => Promise.all([browser.close(), server.stop()]));

const real = (name: string) => sharedPath(`files/api-inputs/diii-d/${name}`);

testWithStandIn('from the DIII-D files to a run and its re-run, overlaid', async (hasRealFiles) => {
  const user = await signUp(server.url, 'Runner');
  const app = await openWizard(browser, user);
  const { page, button, sees } = app;
  await page.goto(`${app.home}/simulations`);
  await sees('No simulations found in this workspace');
  await button('Create New Simulation').click();
  await app.heading('New Simulation').waitFor();
  expect(await button('Next').isDisabled()).toBe(true);
  await app.select('Digital Replica').selectOption({ label: 'DIII-D' });
  await app.expectAccessible('the first step');
  await button('Next').click();

  await app.load({
    'init.json': hasRealFiles
      ? readFileSync(real('init.json'))
      : JSON.stringify({ ...presetParameters, steps_num: 100 }),
  });
  await sees('init.json has no steps');
  await app.load({
    'step.json': hasRealFiles ? readFileSync(real('step.json')) : JSON.stringify(presetSteps),
  });
  await sees('init.json + step.json');
  await app.solved('100');
  const heated = await app.reading('T on axis');

  await app.section('Steps / Heating');
  await app.enter('Power of Electrons #1 at step 0', '2');
  await eventually(
    async () => (await app.status()).includes('Done') && (await app.reading('T on axis')) < 0.98 * heated,
  ).toBe(true);
  await sees('Pale: the previous run');
  await button('Next').click();
  await eventually(() => page.getByRole('region', { name: 'Summary' }).innerText()).toMatch(
    /DIII-D.*100 \(max defined step: \d\).*Valid.*Signals.*Heating/s,
  );
  await app.field('Name').fill('ECH 2 MW');
  await app.expectAccessible('the summary');
  const preview = datasets(await app.download('Download the preview as HDF5'));
  await button('Start').click();
  await sees('Success');

  const [first] = (await user.ok(`GET /workspaces/${user.workspaceId}/simulations/`)).results;
  expect([first.name, first.file.original_name]).toEqual(['ECH 2 MW', 'ECH 2 MW.h5']);
  const output = join(server.dataDir, 'submitted.h5');
  writeFileSync(
    output,
    await user.ok(`GET /workspaces/${user.workspaceId}/files/${first.file.id}/download/`),
  );
  const submitted = datasets(output);
  expect([...submitted.keys()]).toEqual([...preview.keys()]);
  expect(submitted.get('NSFS/OUTPUT/PSIRZ/data')!.length).toBe(100 * 65 * 65 * 8);
  expect(
    [...submitted].filter(([name, bytes]) => !bytes.equals(preview.get(name)!)).map(([name]) => name),
  ).toEqual([]);

  await app.link('Open Graphs').click();
  await page.waitForURL(new RegExp(`/research/graphs.*#${first.file.id}$`));
  await page.getByRole('main').locator('canvas').first().waitFor();
  await page.goBack();
  await app.row(0).getByText('Success').click();
  await button('Copy the input').click();
  expect(await page.evaluate(() => navigator.clipboard.readText())).toContain('"ech1": [2, 0.2, 0.1, 2]');
  await button('Re-run with modifications').click();
  await app.heading('Re-run Simulation').waitFor();
  await app.enter('Power of Electrons #1 at step 0', '6');
  await button('Back').click();
  await eventually(() => app.select('Digital Replica').isDisabled()).toBe(true);
  await button('Next').click();
  expect(await app.field('Power of Electrons #1 at step 0').inputValue()).toBe('6');
  await button('Next').click();
  await button('Start').click();
  await app.row(0).getByText('Re-run').waitFor();
  await app.row(0).getByText('Success').click();
  const changes = page.getByRole('region', { name: 'Changes from its parent' }).getByRole('cell');
  await eventually(() => changes.allInnerTexts()).toEqual(['Power of Electrons #1 at step 0 (MW)', '2', '6']);
  await app.expectAccessible('the details');
  await button('Rename').click();
  await app.enter('Name', 'ECH 6 MW');
  await app.link('ECH 6 MW.h5').waitFor();

  const [second] = (await user.ok(`GET /workspaces/${user.workspaceId}/simulations/`)).results;
  await app.link('Overlay with its parent').click();
  await page.waitForURL(new RegExp(`#${first.file.id},${second.file.id}$`));
  await page.getByRole('main').locator('canvas').first().waitFor();
  await sees('Power of Electrons #1 at step 0 (MW) 2 → 6');

  await page.goto(`${app.home}/simulations`);
  await page.getByRole('searchbox').fill('6 mw');
  await sees(/^1 simulation$/);
  expect(await app.row(0).innerText()).toContain('ECH 6 MW');
});

test(
  'the wizard says what it could not load and what the server refused, and loses nothing',
  { tags: 'long' },
  async () => {
    const user = await signUp(server.url, 'Unlucky');
    const runs = new Simulations(user, user.workspaceId);
    const parent = await runs.ended(await runs.start('d3d2024', shortInput));
    await user.ok(`DELETE /workspaces/${user.workspaceId}/files/${parent.file.id}/`);
    const app = await openWizard(browser, user, { viewport: { width: 390, height: 844 } });
    const { page, button, sees } = app;
    const suites = /simulation_suites\/\?/;

    await page.goto(`${app.home}/simulations?id=${parent.id}`);
    await sees('The file has been deleted.');
    await page.route(suites, (route) => sees('Cloning simulation...').then(() => route.abort()));
    await button('Re-run with modifications').click();
    await sees(
      "Something went wrong, and we couldn't load the simulation suites. Please try refreshing the page, or contact support if the issue persists.",
    );
    const json = (await user.ok('GET /dicts/simulation_suites/')).map((suite: any) => ({
      ...suite,
      available: suite.digital_twin.key !== 'd3d2024',
    }));
    await page.route(suites, (route) => route.fulfill({ json }));
    await button('Try again').click();
    await sees('Failed to re-run simulation. Simulation suite is not available anymore.');
    await app.select('Digital Replica').selectOption({ label: 'DIII-D' });
    await sees('This simulation is not available at the moment.');
    expect(await button('Next').isDisabled()).toBe(true);

    await page.route(/default_input/, (route) => route.abort(), { times: 1 });
    await app.select('Digital Replica').selectOption({ label: 'ISTTOK' });
    await button('Next').click();
    await sees('Error loading preset');
    await sees('Something went wrong while loading the preset. Please try again.');
    await button('Load from preset').click();
    await app.menuItem(/^Ohmic/).click();
    await eventually(() => app.field('steps_num').inputValue()).not.toBe('');
    await app.enter('steps_num', '2');

    // A section opens in sight, and the buttons stay in reach.
    await button('Steps / Signals').click();
    const bottomOf = async (locator: Locator) => {
      const { y, height } = (await locator.boundingBox())!;
      return y + height;
    };
    await eventually(() => bottomOf(page.getByRole('table', { name: 'Signals' }))).toBeLessThan(844);
    expect(await bottomOf(button('Next'))).toBeGreaterThan(56);
    await app.paste('Paste step numbers', ' ');
    await eventually(app.alerts).toContain('Pasted array is empty.');
    await eventually(() => bottomOf(page.getByText('Pasted array is empty.'))).toBeLessThan(844);
    await page.context().clearPermissions();
    await page.context().grantPermissions([]);
    await button('Paste step numbers').click();
    await sees('Failed to read clipboard contents');

    await button('Next').click();
    await page.route(
      `**${runs.path}/`,
      (route) =>
        route.continue({ postData: JSON.stringify({ digital_twin: 'isttok2024', input: shortInput }) }),
      { times: 1 },
    );
    await button('Start').click();
    await eventually(app.alerts).toMatch(
      /Error starting simulation.*Signals at step 0: Expected \d+ values/s,
    );
    await button('Start').click();
    await sees('2 simulations');
    const [started] = (await user.ok(`GET ${runs.path}/`)).results;
    expect(started).toMatchObject({ digital_twin: { name: 'ISTTOK' }, progress: { steps_num: 2 } });
  },
);

test(
  'the tables take typing, dragging, pasting and a fit, and the draft survives a reload',
  { tags: 'long' },
  async () => {
    const app = await openWizard(browser, await signUp(server.url, 'Editor'), { colorScheme: 'dark' });
    const { page, button, field, sees } = app;
    const valueOf = (name: string) => () => field(name).inputValue();
    await app.beginOn('d3d2024');
    await app.load({ 'short.json': JSON.stringify(shortInput) });
    await app.solved('3');

    await app.section('Control / General');
    expect(await button(/^passive_coils/).isDisabled()).toBe(true);
    await app.select('control_mode').selectOption('2');
    await button(/^passive_coils/).click();
    await page.getByRole('menuitemcheckbox', { name: /^F1A/ }).click();
    await page.keyboard.press('Escape');
    await button('passive_coils: F1A').waitFor();
    await button('Undo').click();
    await button('Undo').click();

    await app.section('Steps / Signals');
    // A null row shows what is interpolated, and takes it on when it is switched on.
    const halfway = (signals[0] + 5000) / 2;
    expect(Number(await field('ecoilA at step 10').getAttribute('placeholder'))).toBeCloseTo(halfway, 2);
    await page.getByLabel('Signals given at step 10').check();
    expect(Number(await field('ecoilA at step 10').inputValue())).toBeCloseTo(halfway, 2);

    await app.paste('Paste column ecoilA', '1,5\n2,5');
    await eventually(app.alerts).toMatch(/commas could be separators.* or decimal marks/);
    await app.paste('Paste column ecoilA', '1\n2');
    await eventually(app.alerts).toContain(
      'Pasted array length (2) does not match the existing steps length (3) for Signals',
    );
    await page.evaluate(() =>
      navigator.clipboard.writeText(
        'ecoilA\tecoilB\r\n4.000,5\t-3300\r\n4.100,5\t-3310\r\n4.200,5\t-3320\r\n',
      ),
    );
    await field('ecoilA at step 0').press('Control+v');
    await eventually(valueOf('ecoilA at step 20')).toBe('4200.5');
    expect(await field('ecoilB at step 10').inputValue()).toBe('-3310');

    const point = page.getByRole('img', { name: 'ecoilA against the step number' }).locator('circle').nth(1);
    await point.hover();
    const { x, y } = (await point.boundingBox())!;
    await page.mouse.down();
    await page.mouse.move(x, y - 20, { steps: 3 });
    await page.mouse.up();
    await eventually(async () => Number(await field('ecoilA at step 10').inputValue())).toBeGreaterThan(
      4200.5,
    );
    await button('Undo').click();
    await eventually(valueOf('ecoilA at step 10')).toBe('4100.5');

    await button('Add step').click();
    await app.enter('Step number', '10');
    await sees('Step with this number already exists');
    await app.enter('Step number', '5');
    await eventually(valueOf('ecoilA at step 5')).toBe('4050.5');
    await app.enter('Step number in row 2', '20');
    await sees('Step 20: Step number must be unique');
    await app.enter('Step number in row 2', '25');
    await eventually(valueOf('Step number in row 4')).toBe('25');

    await app.enter('ecoilB at step 0', 'none');
    await eventually(app.alerts).toContain('ecoilB at step 0 must be a number, not the text "none"');
    await button('Next').click();
    await eventually(() => page.getByRole('list', { name: 'Issues' }).innerText()).toContain(
      'ecoilB at step 0',
    );
    await button('Start').click();
    await sees('Please select simulation suite and enter valid parameters');
    await button('Back').click();
    await button('Undo').click();

    await button('Fit coil currents to a shape').click();
    await app.enter('Centre R', '1,660');
    await eventually(app.alerts).toContain('Centre R is "1,660"');
    expect(await button('Fill in the signals').isDisabled()).toBe(true);
    await app.enter('Centre R', '1,66');
    await app.enter('Minor radius', '0.52');
    await button('Fill in the signals').click();
    // The axis lies a few centimetres outside the centre, and was at 174 cm.
    await eventually(() => app.reading('Axis R')).toSatisfy((r: number) => r > 166 && r < 172);

    await button('Fit coil currents to a shape').click();
    await app.enter('At step', '2');
    await sees(/At that step the run’s boundary \(blue\) lies within 0\.\d\smm/);
    await app.enter('At step', '50');
    await sees('The run ends at step 2.');
    await page.keyboard.press('Escape');

    await button('Steps / External Profiles').click();
    await page.getByLabel('External Profiles given at step 0').check();
    await app.enter('ne_profile, point 1, at step 0', '4');
    await button('Steps / Heating').click();
    await button('Add heater').click();
    await app.menuItem(/^Ions #2/).click();
    await button('General').click();
    await app.solved('3');
    await app.expectAccessible('the editor');

    const before = readFileSync(await app.download('Save the input as a file'), 'utf8');
    expect(JSON.parse(before).steps[0]).toMatchObject({
      ne_profile: Array(11).fill(4),
      inj2: [expect.any(Number), 0, 0.3, 2],
    });
    await sees('Draft saved');
    await page.reload();
    await sees('Your draft is as you left it');
    expect(readFileSync(await app.download('Save the input as a file'), 'utf8')).toBe(before);
    await button('Cancel Simulation').click();
    await button('Delete draft').click();
    await button('New Simulation').click();
    await app.select('Digital Replica').waitFor();
  },
);

test('what a field or a cell shows is what runs, and a pasted block brings its steps', async () => {
  const user = await signUp(server.url, 'Careful');
  const app = await openWizard(browser, user);
  const { page, button, field, sees } = app;
  const summary = () => page.getByRole('region', { name: 'Summary' }).innerText();
  async function typeWithPause(name: string, first: string, rest: string) {
    await field(name).fill(first);
    await eventually(async () => JSON.stringify(await app.savedInputs())).toContain(`"${name}":${first},`);
    await field(name).pressSequentially(rest);
  }
  await app.beginOn('d3d2024');
  await app.load({ 'short.json': JSON.stringify(shortInput) });
  await app.solved('3');
  await button('Expand all').click();

  await typeWithPause('b_tor', '1', ',900');
  await page.getByRole('tab', { name: 'JSON Editor' }).click();
  await page.getByRole('tab', { name: 'UI Editor' }).click();
  await button('Next').click();
  await eventually(summary).toMatch(/Invalid.*b_tor must be a number.*Write 1900 or 1\.9\./s);
  await button('Start').click();
  await sees('Please select simulation suite and enter valid parameters');
  await sees('Draft saved');
  await page.reload();
  await button('Back').click();
  expect(await field('b_tor').inputValue()).toBe('1,900');
  await typeWithPause('b_tor', '1', ',9');

  await app.enter('Target H98', '1,1o');
  await sees('Correct this entry to go on');
  expect(await button('Next').isDisabled()).toBe(true);
  await button('Discard what I typed').click();

  await app.section('Steps / Signals');
  await app.enter('ecoilA at step 0', '');
  await eventually(app.alerts).toContain('ecoilA at step 0 is empty.');
  await app.enter('ecoilA at step 0', '4100,5');
  await app.section('Steps / Heating');
  await app.paste('Paste table', 'Step\tech1 (kW)\n0\t500');
  await eventually(app.alerts).toContain('is in kW, but Power of Electrons #1 takes MW');
  await app.paste('Paste table', 'Step\tElectrons #1\r\n0\t0,5\r\n2\t1,5\r\n');
  await sees('Pasted 2 steps into Power of Electrons #1.');
  await app.enter('Degree of Electrons #1 at step 2', '');
  await app.enter('Degree of Electrons #1 at step 2', '3');

  await button('Next').click();
  await button('Start').click();
  await sees('1 simulation');
  const runs = `/workspaces/${user.workspaceId}/simulations/`;
  const { input } = await user.ok(`GET ${runs}${(await user.ok(`GET ${runs}`)).results[0].id}/`);
  expect(input.b_tor).toBe(1.9);
  expect(input.steps.slice(0, 2)).toEqual([
    { step: 0, signals: signals.with(0, 4100.5), ech1: [0.5, 0, 0.3, 2] },
    { step: 2, ech1: [1.5, 0, 0.3, 3] },
  ]);
});

test(
  'the JSON editor marks errors in place, and bad text or files cost nothing',
  { tags: 'long' },
  async () => {
    const app = await openWizard(browser, await signUp(server.url, 'Typist'));
    const { page, button, sees } = app;
    const tab = (name: string) => page.getByRole('tab', { name });
    await app.beginOn('d3d2024');
    const { time_step, ...rest } = shortInput;
    const saved = JSON.stringify({ time_stp: String(time_step), ...rest }, null, 2)
      .replace('{', '{ // by hand')
      .replace(/\n}$/, ',\n}');
    await app.load({ 'notepad.json': Buffer.from(`\uFEFF${saved.replaceAll('\n', '\r\n')}`, 'utf16le') });
    await eventually(app.alerts).toMatch(/Did you mean "time_step"\?.*time_step must be provided/s);
    await app.load({ 'broken.json': '{\n"ip": }' });
    await eventually(app.alerts).toMatch(
      /Invalid JSON.*Failed to parse JSON file.*broken.json is not valid JSON: line 2/s,
    );

    await tab('JSON Editor').click();
    const marked = (severity: string) => page.locator(`.cm-lintRange-${severity}`);
    await eventually(() => marked('warning').allInnerTexts()).toEqual(['"time_stp"']);
    await marked('warning').hover();
    await button(/Rename to time_step/).click();
    await app.solved('3');
    await app.expectAccessible('the JSON editor');

    await page.locator('.cm-line', { hasText: '"steps_num"' }).click();
    await page.keyboard.press('End');
    await page.keyboard.press('ArrowLeft');
    await page.keyboard.type('0 0');
    await eventually(() => marked('error').allInnerTexts()).toEqual(['0']);
    await tab('UI Editor').click();
    await sees('Please check the input format.');
    await sees('Draft saved');
    await page.reload();
    await marked('error').click();
    await page.keyboard.press('End');
    for (const key of ['ArrowLeft', 'Backspace', 'Backspace']) await page.keyboard.press(key);
    await tab('UI Editor').click();
    expect(await app.field('steps_num').inputValue()).toBe('30');
    await app.solved('30');

    await app.load({
      'lost.json': JSON.stringify({ ...shortInput, steps_num: 1000, vertical_stability_mode: 1 }),
    });
    await eventually(app.alerts).toMatch(/The run failed.*At step \d+ \([\d.]+ ms\) the plasma was lost/s);
  },
);

test(
  '30,000 steps are edited at their end, kept through a reload, and submitted',
  { tags: 'long' },
  async () => {
    const user = await signUp(server.url, 'Long');
    const app = await openWizard(browser, user);
    const { page, button } = app;
    await app.beginOn('sunist2');
    await app.load({ 'long.json': await longInput(2) });
    await app.section('Steps / Signals');
    await app.sees('30,000 listed steps');
    const table = page.getByRole('table', { name: 'Signals' });
    const last = table.getByRole('textbox', { name: / at step 29999$/ }).first();
    await table
      .getByRole('textbox', { name: / at step 0$/ })
      .first()
      .press('Control+ArrowDown');
    await page.keyboard.type('12345\n');
    expect(await table.getByRole('row').count()).toBeLessThan(20);
    await app.sees('Draft saved');
    await page.reload();
    await table
      .getByRole('textbox', { name: / at step 0$/ })
      .first()
      .press('Control+ArrowDown');
    expect(await last.inputValue()).toBe('12345');
    await button('Next').click();
    await button('Start').click();
    await app.sees('Success');
    const [{ id }] = (await user.ok(`GET /workspaces/${user.workspaceId}/simulations/`)).results;
    expect(
      (await user.ok(`GET /workspaces/${user.workspaceId}/simulations/${id}/`)).input.steps[29_999]
        .signals[0],
    ).toBe(12345);
  },
);

test(
  'an example runs in one click, and runs are followed, cancelled and deleted, but not by a viewer',
  { tags: 'long' },
  async () => {
    const [user, viewer] = await Promise.all([signUp(server.url, 'Owner'), signUp(server.url, 'Viewer')]);
    await admit(user, user.workspaceId, viewer, 'VIEWER');
    const simulations = `/workspaces/${user.workspaceId}/simulations/`;
    const app = await openWizard(browser, user);
    const { page, button, sees } = app;
    await page.goto(app.home);
    await button('Run an example').click();
    await app.row(0).getByText('Success').waitFor();

    await user.ok(`POST ${simulations}`, {
      digital_twin: 'd3d2024',
      input: { ...shortInput, steps_num: 1000, vertical_stability_mode: 1 },
    });
    await user.ok(`POST ${simulations}`, {
      digital_twin: 'd3d2024',
      input: { ...shortInput, steps_num: 30_000, time_step: 1e-5 },
    });
    await page.reload();
    await app
      .row(0)
      .getByRole('progressbar', { name: /^[1-9][\d,]* of 30,000 steps$/ })
      .waitFor();
    await app.row(0).getByText('Running').click();
    await sees('The file will appear here as soon as the simulation is completed.');
    await app.closeDialog();
    await app
      .row(0)
      .getByRole('button', { name: /^Actions/ })
      .click();
    await app.menuItem('Cancel run').click();
    await app.row(0).getByText('Cancelled').waitFor();
    await app.row(1).getByText('Failed').click();
    await eventually(app.alerts).toMatch(
      /The run failed.*the plasma was lost.*Its file holds the steps until then/s,
    );
    await app.closeDialog();
    await app.expectAccessible('the list');

    await app
      .row(0)
      .getByRole('button', { name: /^Actions/ })
      .click();
    await app.menuItem('Delete').click();
    await button('Delete').click();
    await sees('2 simulations');

    const [failed] = (await user.ok(`GET ${simulations}`)).results;
    await app
      .row(0)
      .getByRole('button', { name: /^Actions/ })
      .click();
    await user.ok(`DELETE ${simulations}${failed.id}/`);
    await app.menuItem('Re-run with modifications').click();
    await sees('Failed to re-run simulation.');
    await app.heading('New Simulation').waitFor();
    await page.waitForURL(/simulations\/new$/);

    const guest = await openWizard(browser, viewer);
    await guest.page.goto(`${app.home}/simulations/new`);
    await guest.page.waitForURL(/simulations$/);
    expect(await guest.button('New Simulation').isDisabled()).toBe(true);
    await guest.button(/^DIII-D \w{8}$/).click();
    expect(await guest.button('Re-run with modifications').isDisabled()).toBe(true);
  },
);
