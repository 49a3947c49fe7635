// The calls that existing Python, MATLAB and Simulink clients make, with their own inputs.
import { request } from 'node:http';
import { text } from 'node:stream/consumers';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { stepSimulation } from '../../src/contracts/stepping';
import { signUp } from '../support/client';
import { startServer, type TestServer } from '../support/server';
import { describeWithShared, readSharedJson } from '../support/shared';

const inputFile = (path: string) => readSharedJson(`files/api-inputs/${path}.json`);
const MATLAB_HEADERS = { Accept: 'application/json', 'Content-Type': 'application/json' };

describeWithShared('real clients', () => {
  let server: TestServer;
  let key: { key: string; workspace: string };
  beforeAll(async () => {
    server = await startServer();
    const ada = await signUp(server.url, 'Ada');
    key = await ada.ok(`POST /workspaces/${ada.workspaceId}/api_keys/`, { alias: 'Controller' });
  });
  afterAll(async () => {
    await server.stop();
    expect(server.log()).toBe('');
  });

  /** Unlike `fetch`, this sends a body with any method, and no header of its own. */
  function send(route: string, headers: object, body = ''): Promise<{ status: number; body: any }> {
    const [method, path] = route.split(' ');
    const all = { 'X-Api-Key': key.key, 'Content-Length': Buffer.byteLength(body), ...headers };
    return new Promise((resolve, reject) => {
      request(server.url + path, { method, headers: all }, async (response) => {
        const reply = await text(response);
        const isJson = response.headers['content-type']?.startsWith('application/json');
        resolve({ status: response.statusCode!, body: isJson ? JSON.parse(reply) : reply });
      })
        .on('error', reject)
        .end(body);
    });
  }

  /** `filler` is what MATLAB sends where there is no body. Without it the client is Python's. */
  async function begin(twin: string, input: unknown, query: string, filler?: string) {
    const bare = (route: string) => send(route, filler === undefined ? {} : MATLAB_HEADERS, filler);
    const post = (path: string, body: unknown) =>
      send(`POST ${path}`, { 'Content-Type': 'application/json' }, JSON.stringify(body));
    const suites = await bare('GET /dicts/simulation_suites/');
    const suite = suites.body.find(
      (each: any) =>
        each.digital_twin.key === twin && each.simulator.key === 'NSFS' && each.available === true,
    );
    const path = `/workspaces/${key.workspace}/simulations`;
    const init = await post(`${path}/init${query}`, {
      digital_twin: suite.digital_twin.id,
      simulator: suite.simulator.id,
      type: suite.simulation_type.id,
      preset: suite.preset.id,
      input,
    });
    expect([suites.status, init.status, init.body.errors]).toEqual([200, 201, undefined]);
    expect(init.body.id).toMatch(/^[\w-]+$/);
    return {
      init: init.body,
      async steps(count: number, bodyOf: (step: number) => object) {
        const replies = [];
        for (let step = 0; step < count; step++) {
          const { status, body } = await post(`${path}/step/${init.body.id}/`, { ...bodyOf(step), step });
          expect([step, status, body.output?.ok]).toEqual([step, 201, true]);
          replies.push(body);
        }
        expect(stepSimulation.reply.parse(replies.at(-1))).toEqual(replies.at(-1));
        return replies;
      },
      abort: async () =>
        expect(await bare(`DELETE ${path}/abort/${init.body.id}/`)).toEqual({ status: 204, body: '' }),
      listed: async () =>
        (await bare(`GET ${path}/`)).body.results.find(({ id }: any) => id === init.body.id),
    };
  }

  function expectDiiid(replies: any[]) {
    for (const { output } of replies) {
      expect(output.out_params.loops.filter(Number.isFinite)).toHaveLength(44);
      expect(output.out_params.loops).toHaveLength(44);
    }
    expect(replies[0].output.out_params.ip / 971759.125).toBeCloseTo(1, 6);
  }

  test('Python on DIII-D repeats the last step that its file lists', async () => {
    const [input, listed] = [inputFile('diii-d/init'), inputFile('diii-d/step')];
    const client = await begin('d3d2024', input, '/?save=False');
    const replies = await client.steps(input.steps_num, (step) =>
      listed.findLast((each: any) => each.step <= step),
    );
    expectDiiid(replies);
    expect(client.init.coil_names).toHaveLength(20);
    expect(client.init.loop_names).toHaveLength(44);
    expect(replies[99].output.out_params.time).toBeCloseTo(99 * input.time_step, 12);
    expect(await client.listed()).toBeUndefined();
  });

  test('the older Python client on DIII-D is warned of what its input lacks', async () => {
    const [input, step] = [inputFile('diii-d-older/init'), inputFile('diii-d-older/step')];
    const client = await begin('d3d2024', input, '?save=False');
    expect(client.init.warnings.join('\n')).toMatch(/"id"[^]*boundary_size[^]*rho_initial/);
    expectDiiid(await client.steps(input.steps_num, () => step));
  });

  test('Python on ISTTOK lists step 0 and posts it too, and with save=True its file is there at once', async () => {
    const input = inputFile('isttok/init');
    const client = await begin('isttok2024', input, '/?save=True');
    await client.steps(input.steps_num, () => input.steps[0]);
    expect(await client.listed()).toMatchObject({
      status: { name: 'done' },
      file: { file_source: 'simulated' },
    });
  });

  test('Python on SMART kicks every signal at every step', async () => {
    const input = inputFile('smart/init');
    let { signals } = inputFile('smart/step');
    let seed = 1;
    const kick = () => 0.95 + (0.1 * (seed = (seed * 48271) % 2147483647)) / 2147483647;
    const client = await begin('smart2024', input, '/?save=False');
    expect(client.init.warnings.join('\n')).toContain('mode 1 is used');
    await client.steps(input.steps_num, () => ({
      signals: (signals = signals.map((x: number) => x * kick())),
    }));
  });

  test("MATLAB's demo posts twice the steps that it announced, then aborts", async () => {
    const step = inputFile('matlab/step');
    const client = await begin('d3d2024', inputFile('matlab/init'), '/?save=false', '');
    const replies = await client.steps(201, () => step);
    expectDiiid(replies);
    expect([replies[99].warnings, replies[100].warnings]).toEqual([
      [],
      [expect.stringContaining('steps_num')],
    ]);
    await client.abort();
    await client.abort();
  });

  test("Simulink omits save, sends MATLAB's encodings and never aborts", async () => {
    const step = inputFile('matlab/step-round-trip');
    const client = await begin('d3d2024', inputFile('matlab/init-round-trip'), '/', '[]');
    expectDiiid(await client.steps(200, () => step));
    expect(await client.listed()).toBeUndefined();
  });

  test('a typed number does for save, and an unknown query is ignored', async () => {
    for (const save of [0, 1]) {
      const client = await begin('d3d2024', inputFile('matlab/init'), `/?save=${save}&verbose=1`, '[]');
      await client.abort();
      expect((await client.listed())?.status.name).toBe(save ? 'cancelled' : undefined);
    }
  });
});
