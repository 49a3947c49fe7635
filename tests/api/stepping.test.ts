// Simulations that a client steps, through the built server.
import { rmSync } from 'node:fs';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { LinearModel } from '../../src/solver/linearModel';
import { openOutput, scratchFolder } from '../support/cli';
import { admit, Client, signUp, type Person } from '../support/client';
import { newDataDir, startServer, type TestServer } from '../support/server';
import { inProcess, presetInput, Simulations } from '../support/simulations';
import { query } from '../support/stored';

const scratch = scratchFolder();
const {
  steps: [{ signals }],
  ...d3d
} = await presetInput('d3d2024');
const {
  steps: [{ signals: small }],
  ...isttok
} = await presetInput('isttok2024');
const scaled = (values: number[], factor: number) => values.map((value) => value * factor);
const heater = (megawatts: number) => [megawatts, 0.2, 0.1, 2];
const refusal = ({ status, body }: any) => [status, body.output, body.errors?.[0].detail];

async function series(runs: Simulations, file: { id: string }, name: string) {
  const { file: opened, values } = await openOutput(scratch.save(`${file.id}.h5`, await runs.download(file)));
  try {
    return values(name);
  } finally {
    opened.close();
  }
}

describe('one server', () => {
  let server: TestServer;
  let ada: Person;
  let runs: Simulations;
  beforeAll(async () => {
    server = await startServer();
    ada = await signUp(server.url, 'Ada');
    runs = new Simulations(ada, ada.workspaceId);
  });
  afterAll(async () => {
    await server.stop();
    expect(server.log()).toBe('');
  });

  test('stepping gives the numbers of a whole run, and so do its file and its re-run', async () => {
    const posted = Array.from({ length: 30 }, (_, step) => ({
      step,
      signals: scaled(signals, 1 + step / 50_000),
      ech1: heater(step < 20 ? 5 : 0),
    }));
    const input = { ...d3d, steps_num: 30 };
    const id = await runs.init('d3d2024', input, true);
    const answers = [];
    for (const { ech1, ...step } of posted) {
      // The heater is named only when it changes, and holds in between.
      answers.push(await runs.take(id, { ...step, ech1: step.step % 20 === 0 ? ech1 : null }));
      if (step.step !== 9) continue;
      expect(await runs.status(id)).toMatchObject({ status: { name: 'running' }, progress: { steps: 10 } });
    }
    expect(answers).toEqual(await inProcess('d3d2024', { ...input, steps: posted }));

    const saved = await ada.ok(`GET ${runs.path}/${id}/`);
    expect(saved).toMatchObject({ kind: 'stepped', status: { name: 'done' }, progress: { steps: 30 } });
    expect(await series(runs, saved.file, 'LI')).toEqual(answers.map(({ li }) => li));
    expect(await inProcess('d3d2024', saved.input)).toEqual(answers);

    // Past its end it goes on, and the abort brings the one file up to date.
    answers.push(await runs.take(id, { step: 30 }));
    await runs.abort(id);
    const longer = await runs.status(id);
    expect(longer).toMatchObject({ status: { name: 'done' }, progress: { steps: 31, steps_num: 30 } });
    expect(await runs.files()).toEqual([longer.file]);
    expect(await series(runs, longer.file, 'LI')).toEqual(answers.map(({ li }) => li));
    expect(refusal(await runs.step(id, { step: 31 }))).toEqual([
      409,
      undefined,
      expect.stringContaining('finished'),
    ]);
  });

  test('a repeated step is safe, and a refused one changes nothing', async () => {
    const id = await runs.init('isttok2024', isttok);
    const rho = [0, 0.5, 1];
    const posted = [
      { step: 0, signals: small, external_profile_norm_coords: rho, zeff_profile: [2, 2, 3] },
      { step: 1, signals: scaled(small, 1.001) },
      { step: 2, zeff_profile: [2, 3, 3] },
      { step: 3 },
    ];
    async function expectRefused(body: unknown, status: number, attr: string | null, detail: string) {
      const answer = await runs.step(id, body);
      expect(answer.status).toBe(status);
      expect(answer.body.errors[0]).toMatchObject({ attr, detail: expect.stringContaining(detail) });
    }
    await expectRefused({ step: 0 }, 400, 'signals', 'must be provided at step 0');
    await expectRefused({ step: 1, signals: small }, 409, 'step', 'Expected step 0');
    const first = await runs.step(id, posted[0]);
    const [second, twin] = await Promise.all([runs.step(id, posted[1]), runs.step(id, posted[1])]);
    expect([twin.status, twin.body]).toEqual([201, second.body]);

    await expectRefused({ step: 1, signals: small }, 409, 'step', 'taken with other values. Expected step 2');
    await expectRefused({ step: 3 }, 409, 'step', 'Expected step 2');
    await expectRefused({ step: 2, signals: [1, 2] }, 400, 'signals', 'Expected 8 values');
    await expectRefused({ step: 2, signals: small.with(3, null) }, 400, 'signals[3]', 'must be a number');
    await expectRefused({ step: 2, nz_profile: [0, 0, 0] }, 400, 'nz_profile', 'Provide only one');
    await expectRefused(
      { step: 2, external_profile_norm_coords: [0, 1], te_profile: [9] },
      400,
      'te_profile',
      '2 numbers',
    );
    await expectRefused({ signals: small }, 400, 'step', 'Step number is required');
    await expectRefused('', 400, null, 'empty');
    await expectRefused(`{"a_comment": ${'['.repeat(50_000)}`, 400, null, 'deeper than the limit');
    await expectRefused({ step: 2, a_comment: 'x'.repeat(1_000_000) }, 413, null, 'larger than');

    const third = await runs.take(id, posted[2]);
    // An older step too, written as MATLAB would.
    expect((await runs.step(id, { ne_avg: [], ...posted[0] })).body).toEqual(first.body);
    const last = await runs.step(id, { ...posted[3], signls: small });
    expect(last.body.warnings).toEqual([expect.stringContaining('"signls"')]);
    const whole = await inProcess('isttok2024', {
      ...isttok,
      steps_num: 4,
      steps: posted.with(1, { ...posted[0], ...posted[1] }),
    });
    expect([third, last.body.output.out_params]).toEqual(whole.slice(2));

    await runs.abort(id);
    await expectRefused({ step: 4 }, 409, null, 'aborted after 4 steps');
  });

  test("a viewer's key may not step, and a queued run cannot be", async () => {
    const bob = await signUp(server.url, 'Bob');
    await admit(ada, ada.workspaceId, bob, 'VIEWER');
    const { key } = await bob.ok(`POST /workspaces/${ada.workspaceId}/api_keys/`, { alias: 'Viewer' });
    const viewer = new Simulations(new Client(server.url, { 'x-api-key': key }), ada.workspaceId);
    const id = await runs.init('isttok2024', {
      ...isttok,
      kinetics_mode: 4,
      steps: { step: 0, signals: small },
    });
    expect(refusal(await viewer.step(id, { step: 0 }))).toEqual([
      403,
      undefined,
      expect.stringContaining('editor'),
    ]);
    expect((await runs.step(id, { step: 0 })).body.warnings).toContainEqual(
      expect.stringContaining('kinetics_mode 4'),
    );
    await ada.ok(`DELETE ${runs.path}/${id}/`);
    expect((await runs.step(id, { step: 1 })).status).toBe(404);

    const queued = await runs.start('isttok2024', {
      ...isttok,
      steps_num: 1,
      steps: { step: 0, signals: small },
    });
    expect((await runs.step(queued, { step: 0 })).body.errors[0].code).toBe('not_stepped');
  });

  test('a lost plasma is answered once with its last good state, and then refused', async () => {
    const { steps, ...input } = await presetInput('d3d2024', 'feedback-off');
    const id = await runs.init('d3d2024', { ...input, steps }, true);
    let [good, answer] = [undefined, await runs.step(id, { step: 0 })];
    while (answer.body.output.ok) {
      good = answer.body.output.out_params;
      answer = await runs.step(id, { step: answer.body.step + 1 });
    }
    const { step, output } = answer.body;
    expect(answer.status).toBe(201);
    expect(output).toEqual({
      ok: false,
      reason: expect.stringMatching(/plasma/i),
      cause: expect.stringMatching(/^(vertical-instability|wall-contact)$/),
      out_params: good,
    });
    expect((await runs.step(id, { step })).body).toEqual(answer.body);
    expect(refusal(await runs.step(id, { step: step + 1 }))).toEqual([
      409,
      undefined,
      expect.stringContaining(output.reason),
    ]);
    expect((await ada.call(`GET ${runs.path}/step/${id}/linear/`)).status).toBe(409);

    const failed = await runs.status(id);
    expect(failed).toMatchObject({
      status: { name: 'failed' },
      reason: output.reason,
      progress: { steps: step },
    });
    expect(await series(runs, failed.file, 'LI')).toHaveLength(step);
    await runs.abort(id);
    expect(await runs.status(id)).toEqual(failed);
  });

  test('a failure at step 0 still has every list at full size', async () => {
    const id = await runs.init('d3d2024', d3d);
    const { output } = (await runs.step(id, { step: 0, signals: scaled(signals, 0) }, '?fields=psirz')).body;
    expect(output.ok).toBe(false);
    expect(output.out_params.loops).toEqual(Array(44).fill(null));
    expect(output.out_params.psirz).toEqual(Array(65).fill(Array(65).fill(null)));
  });

  test('the flux map and the linear model come on request, and leave the run as it was', async () => {
    const body = { digital_twin: 'isttok2024', input: isttok };
    const { id, grid, units, coil_names, signal_units } = await ada.ok(`POST ${runs.path}/init/`, body);
    const linear = () => ada.call(`GET ${runs.path}/step/${id}/linear/`);
    expect((await linear()).body.errors[0].code).toBe('no_equilibrium');
    expect((await runs.step(id, { step: 0, signals: small }, '?fields=psi')).status).toBe(400);

    expect((await runs.step(id, { step: 0, signals: small }, '?only=ip,IP')).body.errors[0].detail).toContain(
      'only must name',
    );

    const first = await runs.take(id, { step: 0, signals: small }, '?fields=psirz');
    const { betan, loops, psirz } = first;
    expect(await runs.take(id, { step: 0, signals: small }, '?only=betan,loops&fields=psirz')).toEqual({
      betan,
      loops,
      psirz,
    });
    expect(Object.keys(first).sort()).toEqual(Object.keys(units).sort());
    const nearest = (axis: number[], value: number) => Math.round((value - axis[0]) / (axis[1] - axis[0]));
    const onAxis = first.psirz[nearest(grid.z, first.zmaxis)][nearest(grid.r, first.rmaxis)];
    // The nearest node lies within a cell of the axis, where the flux is flat.
    expect(Math.abs((onAxis - first.pmag) / (first.pbound - first.pmag))).toBeLessThan(0.01);

    const model = LinearModel.parse((await linear()).body);
    expect([model.input_names, model.input_units]).toEqual([coil_names, signal_units]);
    expect(model.y0[model.output_names.indexOf('zmaxis')]).toBe(first.zmaxis);
    const whole = await inProcess('isttok2024', {
      ...isttok,
      steps_num: 2,
      steps: { step: 0, signals: small },
    });
    expect(await runs.take(id, { step: 1 })).toEqual(whole[1]);
  });

  test('16 clients at once each get their own answers', async () => {
    const plans = Array.from({ length: 16 }, (_, client) =>
      Array.from({ length: 10 }, (_, step) => ({ step, signals: scaled(small, 1 + (client * step) / 1e5) })),
    );
    const answers = await Promise.all(
      plans.map(async (steps) => {
        const id = await runs.init('isttok2024', isttok);
        const own = [];
        for (const step of steps) own.push(await runs.take(id, step));
        return own;
      }),
    );
    expect(new Set(answers.map((own) => own[9].rmaxis)).size).toBe(16);
    for (const [client, steps] of plans.entries()) {
      expect(answers[client]).toEqual(await inProcess('isttok2024', { ...isttok, steps_num: 10, steps }));
    }
  });
});

test('a simulation goes on after a kill and in a second process, until its cap or idle limit', async () => {
  const DATA_DIR = newDataDir();
  const servers = [await startServer({ DATA_DIR })];
  onTestFinished(async () => {
    for (const server of servers) await server.stop();
    rmSync(DATA_DIR, { recursive: true });
  });
  const ada = await signUp(servers[0].url, 'Ada');
  const at = (server: TestServer) => new Simulations(new Client(server.url, ada.headers), ada.workspaceId);
  const steps = Array.from({ length: 12 }, (_, step) => ({ step, signals: scaled(small, 1 + step / 1e4) }));
  const expected = await inProcess('isttok2024', { ...isttok, steps_num: 12, steps });

  const id = await at(servers[0]).init('isttok2024', isttok, true);
  for (const step of steps.slice(0, 4)) await at(servers[0]).take(id, step);
  await servers[0].stop('SIGKILL');
  const caps = { MAX_STEP_SESSIONS: '3', MAX_WORKSPACE_STEP_SESSIONS: '2', MAX_USER_STEP_SESSIONS: '4' };
  servers.push(await startServer({ DATA_DIR, ...caps }), await startServer({ DATA_DIR }));
  const [first, second] = servers.slice(1).map(at);
  // The reply to step 3 might have been lost with the server.
  for (const step of steps.slice(3, 10)) {
    expect(await (step.step % 2 ? first : second).take(id, step)).toEqual(expected[step.step]);
  }
  const both = await Promise.all([first.take(id, steps[10]), second.take(id, steps[10])]);
  expect(both).toEqual([expected[10], expected[10]]);
  expect(await first.take(id, steps[11])).toEqual(expected[11]);

  const finished = await first.init('isttok2024', { ...isttok, steps_num: 1 });
  await expect(first.init('isttok2024', isttok)).rejects.toThrow(/429.*workspace is at its limit of 2/);
  await first.take(finished, steps[0]);
  await first.init('isttok2024', isttok);
  const other = new Simulations(
    first.client,
    (await first.client.ok('POST /workspaces/', { name: 'Other' })).id,
  );
  await other.init('isttok2024', isttok);
  await expect(other.init('isttok2024', isttok)).rejects.toThrow(/429.*server is at its limit of 3/);

  servers.push(await startServer({ DATA_DIR, STEP_IDLE_MINUTES: '0.002' }));
  const closed = await first.ended(id);
  expect(closed).toMatchObject({
    status: { name: 'cancelled' },
    reason: expect.stringContaining('No step came'),
  });
  expect(await series(first, closed.file, 'LI')).toEqual(expected.map(({ li }) => li));
  expect(refusal(await first.step(id, { step: 12 }))).toEqual([
    409,
    undefined,
    expect.stringContaining(closed.reason),
  ]);
  await first.abort(id);
  expect(await query(DATA_DIR, 'select step from step_journal where simulation_id = ?', id)).toEqual([]);
  expect(servers.map((server) => server.log()).join('')).toBe('');
});
