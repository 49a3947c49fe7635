import { Agent, request, type RequestOptions } from 'node:http';
import { setTimeout as sleep } from 'node:timers/promises';
import { isDeepStrictEqual } from 'node:util';
import { mean, median, percentile } from 'es-toolkit/math';
import type { InputStep } from '../src/formats/nsfsim/input';
import type { JsonObject } from '../src/formats/nsfsim/normalise';
import { readInput } from '../src/formats/nsfsim/readInput';
import { SteppedRun } from '../src/formats/nsfsim/steppedRun';
import type { Machine } from '../src/model/machine';
import { compileInlinePlasma } from '../src/solver/bridge/inline';
import { outParams, type OutParams } from '../src/solver/results';
import { Solver } from '../src/solver/solver';
import { loadMachine, loadPreset } from '../src/twins';
import { signUp, type Person } from '../tests/support/client';
import { startServer } from '../tests/support/server';
import { markdownTable, ms } from './docs';

const TWIN = 'd3d2024';
const SOLO_STEPS = 1000;
/** Node is still optimising the server's code during the first three. */
const ROUNDS = 6;
const CLIENTS = 16;
const CROWD_STEPS = 200;
const PROBE_PAUSE_MS = 20;

interface Stepped {
  /** Of each step after the first equilibrium. */
  milliseconds: number[];
  last: OutParams;
}

interface Scene {
  solver: Solver;
  machine: Machine;
  input: JsonObject;
  person: Person;
  key: string;
}

/** Each client ramps the coils at a rate of its own. */
function plan({ input }: Scene, client: number, length: number): InputStep[] {
  const [first] = input.steps as InputStep[];
  return Array.from({ length }, (_, step) => ({
    step,
    signals: first.signals!.map((signal) => signal * (1 + client * step * 1e-7)),
  }));
}

function stepDirectly({ solver, machine, input: raw }: Scene, steps: InputStep[]): Stepped {
  const stepped = new SteppedRun(solver, { ...readInput(raw, machine), machine });
  const milliseconds = steps.map((step) => {
    const start = performance.now();
    stepped.take(step);
    if (stepped.run.failure) throw new Error(`Step ${step.step} failed.`);
    return performance.now() - start;
  });
  const last = outParams(stepped.run.frame, stepped.run);
  return { milliseconds: milliseconds.slice(1), last };
}

function post(options: RequestOptions, body: string): Promise<string> {
  return new Promise((resolve, reject) => {
    request(options, (response) => {
      const chunks: Buffer[] = [];
      response.on('data', (chunk: Buffer) => chunks.push(chunk));
      response.on('end', () => resolve(Buffer.concat(chunks).toString())).on('error', reject);
    })
      .on('error', reject)
      .end(body);
  });
}

/** As a client with an API key and one kept connection. Its own writing and parsing of JSON count. */
async function stepOverHttp({ person, key, input }: Scene, steps: InputStep[]): Promise<Stepped> {
  const path = `/workspaces/${person.workspaceId}/simulations`;
  const body = { digital_twin: TWIN, input: { ...input, steps_num: steps.length } };
  const { id } = await person.ok(`POST ${path}/init/`, body);
  const agent = new Agent({ keepAlive: true });
  const { hostname, port } = new URL(person.url);
  const options = {
    hostname,
    port,
    path: `${path}/step/${id}/`,
    method: 'POST',
    agent,
    headers: { 'x-api-key': key, 'content-type': 'application/json' },
  };
  const milliseconds: number[] = [];
  let reply = { output: { ok: false, out_params: {} as OutParams } };
  for (const step of steps) {
    const start = performance.now();
    reply = JSON.parse(await post(options, JSON.stringify(step)));
    milliseconds.push(performance.now() - start);
    if (!reply.output?.ok) throw new Error(`Step ${step.step} gave ${JSON.stringify(reply)}`);
  }
  agent.destroy();
  await person.ok(`DELETE ${path}/abort/${id}/`);
  return { milliseconds: milliseconds.slice(1), last: reply.output.out_params };
}

/** The times of a page's requests, for as long as `goOn` says. */
async function browse({ person }: Scene, goOn: (count: number) => boolean): Promise<number[]> {
  const milliseconds: number[] = [];
  do {
    const start = performance.now();
    await person.ok(`GET /workspaces/${person.workspaceId}/simulations/`);
    milliseconds.push(performance.now() - start);
    await sleep(PROBE_PAUSE_MS);
  } while (goOn(milliseconds.length));
  return milliseconds;
}

function checkSame(overHttp: Stepped, direct: Stepped): void {
  if (!isDeepStrictEqual(overHttp.last, direct.last)) throw new Error('A client got a wrong answer.');
}

async function oneClient(scene: Scene): Promise<string> {
  const steps = plan(scene, 1, SOLO_STEPS);
  const rounds: [direct: number[], overHttp: number[]][] = [];
  for (let round = 0; round < ROUNDS; round++) {
    const [direct, overHttp] = [stepDirectly(scene, steps), await stepOverHttp(scene, steps)];
    checkSame(overHttp, direct);
    rounds.push([direct.milliseconds, overHttp.milliseconds]);
  }
  const rows = Object.entries({ Median: median, Mean: mean }).map(([name, measure]) => {
    const [own, whole] = [0, 1].map((way) => Math.min(...rounds.map((round) => measure(round[way]))));
    return [name, ms(own), ms(whole), ms(whole - own)];
  });
  return markdownTable([`DIII-D, ${SOLO_STEPS} steps`, "Solver's own", 'Over loopback', 'Added'], rows);
}

async function crowd(scene: Scene): Promise<string> {
  const plans = Array.from({ length: CLIENTS }, (_, client) => plan(scene, client, CROWD_STEPS));
  const idle = await browse(scene, (count) => count < 50);
  const start = performance.now();
  let seconds = 0;
  const [answers, busy] = await Promise.all([
    Promise.all(plans.map((steps) => stepOverHttp(scene, steps))).finally(
      () => (seconds = (performance.now() - start) / 1000),
    ),
    browse(scene, () => seconds === 0),
  ]);
  plans.forEach((steps, client) => checkSame(answers[client], stepDirectly(scene, steps)));
  return (
    `${CLIENTS} clients at once took ${CROWD_STEPS} steps each in ${seconds.toFixed(1)} s, set-up included, ` +
    `at a median of ${ms(median(answers.flatMap(({ milliseconds }) => milliseconds)))} a step. ` +
    `Each got exactly the numbers of its own direct run. Listing simulations meanwhile took ${ms(median(busy))} ` +
    `at the median and ${ms(percentile(busy, 99))} at the 99th percentile, against ${ms(median(idle))} and ` +
    `${ms(percentile(idle, 99))} when idle.`
  );
}

/** What the step API adds to the solver's own step, and how it bears many clients. Times are wall time. */
export async function benchStepping(): Promise<string> {
  const machine = await loadMachine(TWIN);
  const { input } = await loadPreset(TWIN);
  const solver = new Solver(await compileInlinePlasma(), machine);
  const server = await startServer();
  try {
    const person = await signUp(server.url, 'Stepper');
    const { key } = await person.ok(`POST /workspaces/${person.workspaceId}/api_keys/`, { alias: 'Bench' });
    const scene = { solver, machine, input, person, key };
    return `${await oneClient(scene)}\n\n${await crowd(scene)}`;
  } finally {
    await server.stop();
  }
}
