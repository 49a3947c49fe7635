// A user's controller in the queue and through the step API, and controllers saved in a workspace.
import { afterAll, beforeAll, expect, test } from 'vitest';
import { loadMachine } from '../../src/twins';
import { signUp, type Person } from '../support/client';
import { openOutput, scratchFolder } from '../support/cli';
import { startServer, type TestServer } from '../support/server';
import { presetInput, Simulations } from '../support/simulations';

const scratch = scratchFolder();
let server: TestServer;
let ada: Person;
beforeAll(async () => {
  server = await startServer();
  ada = await signUp(server.url, 'Ada');
});
afterAll(() => server.stop());

test('a controller in a queued run gives what a client of the step API gets from the same one', async () => {
  const runs = new Simulations(ada, ada.workspaceId);
  const {
    steps: [first],
    ...preset
  } = await presetInput('d3d2024', 'voltage-control');
  const coil = (await loadMachine('d3d2024')).coils.findIndex(({ name }) => name === 'F6A');
  const [time_step, steps_num, target, p, i] = [1e-4, 40, 0.09, 2e3, 1e6];
  const input = (own: object) => ({
    ...preset,
    time_step,
    steps_num,
    steps: [first],
    separatrix: { ...preset.separatrix, supplyLimits: 'all', ...own },
  });

  const id = await runs.init('d3d2024', input({}));
  const stepped: number[] = [];
  for (let [step, volts, integral] = [0, 0, 0]; step < steps_num; step++) {
    const { gaps, rmaxis } = await runs.take(
      id,
      { step, signals: first.signals.with(coil, first.signals[coil] + volts) },
      '?only=gaps,rmaxis',
    );
    integral += (target - gaps[0]) * time_step;
    volts = p * (target - gaps[0]) + i * integral;
    stepped.push(rmaxis);
  }

  const rows = [{ input: 'gaps.outer', output: 'signals.F6A', target, p, i }];
  const radii = async (own: object) => {
    const { file: output } = await runs.ended(await runs.start('d3d2024', input(own)));
    const { file, values } = await openOutput(scratch.save(`${output.id}.h5`, await runs.download(output)));
    const read = Array.from(values('RMAXIS') as ArrayLike<number>);
    file.close();
    return read;
  };
  const inside = await radii({ controllers: { own: { gap: { kind: 'pid', rows } } } });
  inside.forEach((radius, step) => expect(radius).toBeCloseTo(stepped[step], 6));
  expect(Math.abs((await radii({})).at(-1)! - stepped.at(-1)!)).toBeGreaterThan(1e-5);
});

test('a controller is saved, listed, read and deleted, and a bad or repeated one is refused', async () => {
  const path = `/workspaces/${ada.workspaceId}/controllers/`;
  const settings = { controllers: { current: {} }, supplies: { F1A: { delay: 1e-4 } } };
  const body = { name: 'Slow', digital_twin: 'd3d2024', settings };
  const { id } = await ada.ok(`POST ${path}`, body);
  expect(await ada.ok(`GET ${path}`)).toMatchObject([{ id, name: 'Slow' }]);
  expect(await ada.ok(`GET ${path}${id}/`)).toMatchObject({ format_version: 1, settings });

  const refusal = async (changes: object) =>
    JSON.stringify((await ada.call(`POST ${path}`, { ...body, ...changes })).body.errors);
  expect(await refusal({})).toContain('name');
  expect(await refusal({ name: 'Other', settings: { supplies: { F1A: { delay: -1 } } } })).toContain('delay');
  expect(await refusal({ name: 'Other', digital_twin: 'nowhere' })).toContain('digital_twin');

  await ada.ok(`DELETE ${path}${id}/`);
  expect(await ada.ok(`GET ${path}`)).toEqual([]);
});
