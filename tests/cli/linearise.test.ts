import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { startRun } from '../../src/library';
import { cli, scratchFolder } from '../support/cli';
import { findPython } from '../support/python';

const { path } = scratchFolder();
const python = findPython('scipy');
const linearise = (file: string, ...more: string[]) =>
  cli('linearise', '--twin', 'isttok2024', '-o', path(file), ...more);
const read = (file: string) => JSON.parse(readFileSync(path(file), 'utf8'));

test("writes the library's model at the time asked for", async () => {
  const run = await startRun({ twin: 'isttok2024' });
  while (run.steps <= 5) run.step();
  expect((await linearise('at.json', '--time', String(5 * run.spec.timeStep))).code).toBe(0);
  expect(read('at.json')).toMatchObject({
    format_version: 1,
    ...JSON.parse(JSON.stringify(run.linearModel())),
  });
});

test.for([
  ['1e9', 'The run ends at'],
  ['soon', '--time'],
])('refuses the time %s, and writes nothing', async ([time, words]) => {
  const { code, stderr } = await linearise('never.json', '--time', time);
  expect([code === 0, existsSync(path('never.json'))]).toEqual([false, false]);
  expect(stderr).toContain(words);
});

test('SciPy reads the same model from the .mat file', async ({ skip }) => {
  skip(!python, 'needs SciPy');
  await Promise.all([linearise('model.json'), linearise('model.mat')]);
  const script = `import json, sys, scipy.io
m = scipy.io.loadmat(sys.argv[1], simplify_cells=True)
print(json.dumps({k: m[k].tolist() for k in ['A', 'B', 'E', 'output_names', 'output_units']} | {'limits': list(m['supplies'])}))`;
  const { stdout } = spawnSync(python!, ['-c', script, path('model.mat')], {
    encoding: 'utf8',
    maxBuffer: 1e8,
  });
  const { A, B, E, output_names, output_units, supplies } = read('model.json');
  expect(JSON.parse(stdout)).toEqual({ A, B, E, output_names, output_units, limits: Object.keys(supplies) });
});
