import { afterAll, beforeAll, expect, test } from 'vitest';
import { signUp, type Person } from '../support/client';
import { SHORT_SCENARIO } from '../support/scenarios';
import { startServer, type TestServer } from '../support/server';
import { presetInput, Simulations } from '../support/simulations';

let server: TestServer;
let ada: Person;
let path: string;
beforeAll(async () => {
  server = await startServer();
  ada = await signUp(server.url, 'Ada');
  path = `/workspaces/${ada.workspaceId}/scenarios/`;
});
afterAll(() => server.stop());

test('of two saves from one revision, one is taken and the other refused', async () => {
  const { id, revision } = await ada.ok(`POST ${path}`, { scenario: SHORT_SCENARIO });
  const names = ['One', 'Other'];
  const answers = await Promise.all(
    names.map((name) => ada.call(`PUT ${path}${id}/`, { revision, scenario: { ...SHORT_SCENARIO, name } })),
  );
  expect(answers.map(({ status }) => status).sort()).toEqual([200, 409]);
  const name = names[answers.findIndex(({ status }) => status === 200)];
  expect(await ada.ok(`GET ${path}${id}/`)).toMatchObject({
    name,
    revision: 2,
    scenario: { ...SHORT_SCENARIO, name, format_version: 1 },
  });
});

test.for([
  [{ name: ' ' }, 'scenario.name'],
  [{ twin: 'nowhere' }, 'scenario.twin'],
  [{ format_version: 2 }, 'format_version'],
  [{ keyframes: [] }, 'keyframes'],
] as const)('%j is refused by name', async ([change, word]) => {
  const { status, body } = await ada.call(`POST ${path}`, { scenario: { ...SHORT_SCENARIO, ...change } });
  expect([status, JSON.stringify(body)]).toEqual([400, expect.stringContaining(word)]);
});

test("a run names its scenario, outlasts it, and cannot name another workspace's", async () => {
  const input = { ...(await presetInput('isttok2024')), steps_num: 2 };
  const { id: scenario_id } = await ada.ok(`POST ${path}`, { scenario: SHORT_SCENARIO });
  const runs = new Simulations(ada, ada.workspaceId);
  const run = await runs.start('isttok2024', input, { scenario_id });

  const bob = await signUp(server.url, 'Bob');
  const refused = await bob.call(`POST /workspaces/${bob.workspaceId}/simulations/`, {
    digital_twin: 'isttok2024',
    input,
    scenario_id,
  });
  expect(refused.body.errors).toMatchObject([{ attr: 'scenario_id' }]);

  await ada.ok(`DELETE ${path}${scenario_id}/`);
  expect(await runs.ended(run)).toMatchObject({ scenario_id, status: { name: 'done' } });
});
