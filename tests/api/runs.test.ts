// Queued runs, through the built server.
import { rmSync } from 'node:fs';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { Simulation, SimulationDetails, Suite } from '../../src/contracts/simulations';
import { AVERAGE_KEYS, HEATER_KEYS } from '../../src/formats/nsfsim/input';
import { readInput } from '../../src/formats/nsfsim/readInput';
import { MAX_INPUT_BYTES } from '../../src/model/text/jsonText';
import { loadMachine, TWINS } from '../../src/twins';
import { openOutput, scratchFolder } from '../support/cli';
import { Client, signUp, type Person } from '../support/client';
import { newDataDir, startServer, type TestServer } from '../support/server';
import { inProcess, presetInput, Simulations } from '../support/simulations';
import { expectNothingLeftOver, overwriteBlob, query } from '../support/stored';

const scratch = scratchFolder();
const d3d = await presetInput('d3d2024');
const isttok = await presetInput('isttok2024');
const brief = { ...isttok, steps_num: 2 };
/** Takes long enough to be caught in mid-run. */
const endless = { ...d3d, steps_num: 30_000 };
const underWay = ({ progress }: any) => progress.steps > 0;

async function newWorkspace(person: Person) {
  const { id } = await person.ok('POST /workspaces/', { name: crypto.randomUUID() });
  return new Simulations(person, id);
}

async function outputOf(runs: Simulations, file: { id: string }) {
  const output = await openOutput(scratch.save(`${file.id}.h5`, await runs.download(file)));
  onTestFinished(() => void output.file.close());
  return output;
}

describe('one server', () => {
  let server: TestServer;
  let ada: Person;
  beforeAll(async () => {
    server = await startServer({ RUN_WORKERS: '1' });
    ada = await signUp(server.url, 'Ada');
  });
  afterAll(() => server.stop());

  test('every twin has suites of one shape, each with an input, and a machine', async () => {
    const suites = await ada.ok('GET /dicts/simulation_suites/');
    expect([...new Set(suites.map((suite: Suite) => suite.digital_twin.key))]).toEqual(
      TWINS.map(({ key }) => key),
    );
    expect(new Set(suites.map(({ id }: Suite) => id)).size).toBe(suites.length);
    const shape = (suite: object) =>
      JSON.stringify(suite, (_, value) => (typeof value === 'object' ? value : typeof value));
    expect(new Set(suites.map(shape)).size).toBe(1);

    const { digital_twin, simulation_type, simulator, preset } = suites[0];
    const ids = `digitalTwinId=${digital_twin.id}&simulation_type_id=${simulation_type.id}&simulator_id=${simulator.id}`;
    for (const route of ['default_input', 'default_input2']) {
      const answer = await ada.ok(`GET /dicts/simulation_suites/${route}/?${ids}&preset_id=${preset.id}`);
      expect(answer).toEqual({ default_input: d3d });
    }
    const unknown = await ada.call(`GET /dicts/simulation_suites/default_input/?${ids}&preset_id=nothing`);
    expect([unknown.status, unknown.body.errors[0].attr]).toEqual([400, 'preset_id']);
    expect(await ada.ok('GET /dicts/digital_twins/d3d2024/')).toEqual({
      ...digital_twin,
      machine: await loadMachine('d3d2024'),
    });
  });

  test("a workspace's own machine is offered and runs there alone, and its runs outlive it", async () => {
    const [here, elsewhere] = [await newWorkspace(ada), await newWorkspace(ada)];
    const presets = [{ key: 'first', name: 'First', description: '', input: brief }];
    const machine = { ...(await loadMachine('isttok2024')), name: 'Drawn', presets };
    const { key } = await ada.ok(`POST /workspaces/${here.workspaceId}/machines/`, machine);
    const apiKey = await ada.ok(`POST /workspaces/${here.workspaceId}/api_keys/`, { alias: 'Script' });
    const offers = async (client: Client, query: string) =>
      (await client.ok(`GET /dicts/simulation_suites/${query}`)).some(
        (suite: Suite) => suite.digital_twin.id === key,
      );
    expect(await offers(ada, `?workspace_id=${here.workspaceId}`)).toBe(true);
    expect(await offers(new Client(server.url, { 'x-api-key': apiKey.key }), '')).toBe(true);
    expect(await offers(ada, `?workspace_id=${elsewhere.workspaceId}`)).toBe(false);
    expect(await offers(ada, '')).toBe(false);
    await expect(offers(new Client(server.url), `?workspace_id=${here.workspaceId}`)).rejects.toThrow('403');
    await expect(elsewhere.start(key, brief)).rejects.toThrow('There is no digital twin');

    const id = await here.start(key, brief);
    await ada.ok(`DELETE /workspaces/${here.workspaceId}/machines/${key}/`);
    expect(await here.ended(id)).toMatchObject({
      status: { name: 'done' },
      digital_twin: { built_in: false },
    });
  });

  test("a run's file holds the very numbers of the preview's simulator, and a re-run names its parent", async () => {
    const runs = await newWorkspace(ada);
    const input = { ...d3d, steps_num: 60, note_comment: 'Kept – for display', time_stp: 1 };
    const id = await runs.start('d3d2024', input, { preset: 'heated-single-null', simulator: 'NSFS' });
    const done = Simulation.parse(await runs.ended(id));
    expect(done).toMatchObject({
      status: { name: 'done' },
      progress: { steps: 60, steps_num: 60 },
      reason: null,
      digital_twin: { name: 'DIII-D' },
      preset: { key: 'heated-single-null' },
      file: {
        file_source: 'simulated',
        graphs: expect.arrayContaining([expect.any(String)]),
        original_name: `DIII-D ${id.slice(0, 8)}.h5`,
      },
    });
    expect(done.warnings).toContainEqual(expect.stringContaining('time_stp'));
    expect(await runs.files()).toEqual([done.file]);

    const machine = await loadMachine('d3d2024');
    const checked = readInput(input, machine);
    const preview = await inProcess('d3d2024', input);
    const { values } = await outputOf(runs, done.file!);
    expect(values('Q95')).toEqual(preview.map(({ q95 }) => q95));
    expect(values('ZMAXIS')).toEqual(preview.map(({ zmaxis }) => zmaxis));

    const details = SimulationDetails.parse(await ada.ok(`GET ${runs.path}/${id}`));
    expect(details).toEqual({ ...done, machine, input: checked.document });
    const child = await runs.start('d3d2024', { ...details.input, steps_num: 2 }, { parent_id: id });
    expect((await runs.ended(child)).parent_id).toBe(id);
    const page = await ada.ok(`GET ${runs.path}?page=2&pageSize=1`);
    expect(page).toEqual({ count: 2, results: [done] });

    await ada.ok(`DELETE /workspaces/${runs.workspaceId}/files/${done.file!.id}/`);
    expect(await runs.status(id)).toMatchObject({ file: null, file_deleted: true });
    await ada.ok(`DELETE ${runs.path}/${id}/`);
    expect((await runs.status(child)).parent_id).toBeNull();
    await ada.ok(`DELETE ${runs.path}/${child}/?with_file=True`);
    expect(await runs.files()).toEqual([]);
  });

  test('a refusal names each field at fault, and stores nothing', async () => {
    const runs = await newWorkspace(ada);
    const refused = async (body: unknown) => {
      const answer = await ada.call(`POST ${runs.path}/`, body);
      expect([answer.status, answer.body.type]).toEqual([400, 'validation_error']);
      return answer.body.errors.map(({ attr, detail }: any) => `${attr}: ${detail}`).join('\n');
    };
    const valid = { digital_twin: 'isttok2024', input: brief };
    const { time_step, ...misspelt } = brief;
    expect(await refused({ ...valid, input: { ...misspelt, time_stp: time_step } })).toMatch(
      /^input.time_step: time_step must be provided\n.*"time_stp"/,
    );
    expect(await refused({ ...valid, input: { ...brief, steps: [{ step: 0, signals: [1, 2] }] } })).toMatch(
      /^input.steps\[0\].signals: Expected 8 values/,
    );
    expect(await refused({ ...valid, input: { ...brief, steps: [] } })).toContain(
      'At least one step (number 0)',
    );
    expect(await refused({ digital_twin: 'isttok2024' })).toBe('input: Input is required');
    expect(await refused({ input: brief })).toBe('digital_twin: Digital twin is required');
    for (const field of ['digital_twin', 'simulator', 'type', 'preset', 'parent_id']) {
      expect(await refused({ ...valid, [field]: 'unheard-of' })).toMatch(new RegExp(`^${field}: `));
    }
    expect(await refused('{"input": ')).toContain('not valid JSON');
    expect(await refused(undefined)).toContain('empty');
    expect(await refused(`{"input": ${'['.repeat(100_000)}`)).toContain('deeper than the limit');
    const manyFaults = {
      ...brief,
      steps: Array.from({ length: 5000 }, (_, step) => ({ step, signals: [1] })),
    };
    expect((await refused({ ...valid, input: manyFaults })).split('\n').at(100)).toBe(
      'null: … and 4900 more',
    );

    // The refusal comes although the body never does.
    const { request, answer } = ada.beginCall(`POST ${runs.path}/`, MAX_INPUT_BYTES + 1);
    expect((await answer).status).toBe(413);
    request.destroy();
    expect((await ada.ok(`GET ${runs.path}/`)).count).toBe(0);
  });

  test('a lost plasma fails the run with its reason, and keeps the steps before', async () => {
    const runs = await newWorkspace(ada);
    const failed = await runs.ended(
      await runs.start('d3d2024', await presetInput('d3d2024', 'feedback-off')),
    );
    expect(failed).toMatchObject({ status: { name: 'failed' }, reason: expect.stringMatching(/plasma/i) });
    expect(failed.progress.steps).toBeLessThan(failed.progress.steps_num);
    expect((await outputOf(runs, failed.file)).values('Q95')).toHaveLength(failed.progress.steps);

    const signals = brief.steps[0].signals.map(() => 0);
    const stillborn = await runs.ended(
      await runs.start('isttok2024', { ...brief, steps: [{ step: 0, signals }] }),
    );
    expect(stillborn).toMatchObject({ status: { name: 'failed' }, file: null, file_deleted: false });
  });

  test('cancelling keeps the steps so far, and a waiting run never starts', async () => {
    const runs = await newWorkspace(ada);
    const [going, waiting] = [await runs.start('d3d2024', endless), await runs.start('d3d2024', endless)];
    await runs.until(going, underWay);
    await runs.abort(waiting);
    expect(await runs.status(waiting)).toMatchObject({ status: { name: 'cancelled' }, started_at: null });
    await runs.abort(going);
    const cancelled = await runs.status(going);
    expect(cancelled.status.name).toBe('cancelled');
    expect((await outputOf(runs, cancelled.file)).values('Q95')).toHaveLength(cancelled.progress.steps);
    await runs.abort(going);
    expect(await runs.status(going)).toEqual(cancelled);
  });

  test('deleting a run or its workspace in mid-run leaves nothing behind', async () => {
    for (const what of ['run', 'workspace']) {
      const runs = await newWorkspace(ada);
      const id = await runs.start('d3d2024', endless);
      await runs.until(id, underWay);
      await ada.ok(what === 'run' ? `DELETE ${runs.path}/${id}/` : `DELETE /workspaces/${runs.workspaceId}/`);
      await expectNothingLeftOver(server.dataDir);
      if (what === 'run') expect(await runs.files()).toEqual([]);
    }
    expect(server.log()).toBe('');
  });

  test("one workspace's 50 runs do not hold up another's", async () => {
    const [busy, other] = [await newWorkspace(ada), await newWorkspace(ada)];
    const first = await busy.start('d3d2024', endless);
    await Promise.all(Array.from({ length: 49 }, () => busy.start('d3d2024', endless)));
    const id = await other.start('isttok2024', brief);
    await ada.ok(`DELETE ${busy.path}/${first}/`);
    expect((await other.ended(id)).status.name).toBe('done');
    const { results } = await ada.ok(`GET ${busy.path}/`);
    expect(results.filter(({ status }: any) => status.name === 'new').length).toBeGreaterThanOrEqual(47);
    await ada.ok(`DELETE /workspaces/${busy.workspaceId}/`);
  });

  test(
    '30,000 steps that give every field are accepted while the API goes on answering',
    { tags: 'long' },
    async () => {
      const runs = await newWorkspace(ada);
      const profile = (scale: number) => Array.from({ length: 11 }, (_, i) => scale * (1.05 - i / 11));
      const averages = [d3d.b_tor, d3d.ip, 0.001, 5, d3d.r_mag, d3d.z_mag];
      const full = {
        signals: d3d.steps[0].signals,
        ...Object.fromEntries(HEATER_KEYS.map((key) => [key, [0.1, 0.2, 0.1, 2]])),
        ...Object.fromEntries(AVERAGE_KEYS.map((key, i) => [key, averages[i]])),
        external_profile_norm_coords: Array.from({ length: 11 }, (_, i) => i / 10),
        ne_profile: profile(5),
        te_profile: profile(3000),
        ti_profile: profile(3000),
        zeff_profile: profile(10),
      };
      const steps = Array.from({ length: 30_000 }, (_, step) => ({ step, ...full }));
      const body = JSON.stringify({ digital_twin: 'd3d2024', input: { ...d3d, steps_num: 30_000, steps } });
      expect(body.length).toBeGreaterThan(40_000_000);

      const { request, answer } = ada.beginCall(`POST ${runs.path}/`, Buffer.byteLength(body));
      await new Promise((sent) => request.end(body, () => sent(undefined)));
      let isAnswered = false;
      void answer.then(() => (isAnswered = true));
      // Were the body read on the API's thread, this would get through only while its last bytes arrive.
      let answeredMeanwhile = 0;
      for (; !isAnswered && answeredMeanwhile < 100; answeredMeanwhile++) await ada.ok('GET /site/');
      expect(answeredMeanwhile).toBe(100);
      const { status, body: created } = await answer;
      expect([status, created.progress.steps_num]).toEqual([201, 30_000]);
      await ada.ok(`DELETE ${runs.path}/${created.id}/`);
    },
  );

  test('a job that keeps crashing its worker fails with a reason, and the next one runs', async () => {
    const runs = await newWorkspace(ada);
    const blocker = await runs.start('d3d2024', endless);
    const [damaged, sound] = [await runs.start('isttok2024', brief), await runs.start('isttok2024', brief)];
    const [{ job_key }] = await query(
      server.dataDir,
      'select job_key from simulations where id = ?',
      damaged,
    );
    await overwriteBlob(server.dataDir, job_key, '{"machine": null, "input": {}}');
    await ada.ok(`DELETE ${runs.path}/${blocker}/`);
    expect(await runs.ended(damaged)).toMatchObject({
      status: { name: 'failed' },
      reason: expect.stringContaining('crashed its worker 3 times'),
    });
    expect(server.log().split(`Run ${damaged} crashed`)).toHaveLength(4);
    expect((await runs.ended(sound)).status.name).toBe('done');
    await expectNothingLeftOver(server.dataDir);
  });
});

test('a run outlives a kill and a shutdown, and ends with exactly one output; an overlong one is stopped', async () => {
  const DATA_DIR = newDataDir();
  let server = await startServer({ DATA_DIR });
  onTestFinished(async () => {
    await server.stop();
    rmSync(DATA_DIR, { recursive: true });
  });
  const ada = await signUp(server.url, 'Ada');
  const runs = new Simulations(ada, ada.workspaceId);
  async function restart(signal: NodeJS.Signals, env = {}) {
    await server.stop(signal);
    expect(server.log()).toBe('');
    server = await startServer({ DATA_DIR, ...env });
    ada.url = server.url;
  }

  const id = await runs.start('d3d2024', { ...d3d, steps_num: 4000 });
  const first = await runs.until(id, underWay);
  await restart('SIGKILL');
  const restartedAt = Date.now();
  const second = await runs.until(id, ({ started_at }) => started_at !== first.started_at);
  expect(Date.parse(second.started_at) - restartedAt).toBeLessThan(60_000);
  await restart('SIGTERM');
  const done = await runs.ended(id);
  expect(done).toMatchObject({ status: { name: 'done' }, progress: { steps: 4000 } });
  expect(done.started_at).not.toBe(second.started_at);
  expect(await runs.files()).toEqual([done.file]);
  await expectNothingLeftOver(DATA_DIR);

  await restart('SIGTERM', { MAX_RUN_MINUTES: '0.002' });
  const overlong = await runs.ended(await runs.start('d3d2024', endless));
  expect(overlong).toMatchObject({
    status: { name: 'failed' },
    reason: expect.stringContaining('limit of 0.002 minutes'),
    file: { file_source: 'simulated' },
  });
});
