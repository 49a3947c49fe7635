// The Python package's own tests, its example and its tutorial, with a real server for those that need one.
import { execFile } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { promisify } from 'node:util';
import { afterAll, expect, test } from 'vitest';
import { scratchFolder } from '../support/cli';
import { signUp } from '../support/client';
import { findPython, PYTHON_HINT } from '../support/python';
import { startServer } from '../support/server';

const LONG = { tags: ['long'], timeout: 400_000 };
const { folder } = scratchFolder();
const server = await startServer();
afterAll(() => server.stop());
const user = await signUp(server.url, 'Programmer');
const { key } = await user.ok(`POST /workspaces/${user.workspaceId}/api_keys/`, { alias: 'python' });
const python = findPython('numpy', 'xarray', 'gymnasium');

const env = {
  PATH: process.env.PATH,
  PYTHONPATH: resolve('python'),
  SEPARATRIX_URL: server.url,
  SEPARATRIX_KEY: key,
  SEPARATRIX_WORKSPACE: user.workspaceId,
};
const run = (...args: string[]) => promisify(execFile)(python!, args, { env, cwd: folder });

test.for(['runs', 'server', 'envs'])('python/tests/test_%s.py passes', LONG, async (name, { skip }) => {
  if (!python) skip(PYTHON_HINT);
  const { stderr } = await run(
    '-m',
    'unittest',
    'discover',
    '-s',
    resolve('python/tests'),
    '-p',
    `test_${name}.py`,
  );
  expect(stderr).toMatch(/Ran [1-9]\d* tests.*\n\nOK\n$/);
});

test('the example learns to hold a plasma that is otherwise lost', LONG, async ({ skip }) => {
  if (!python) skip(PYTHON_HINT);
  const { stdout } = await run(resolve('examples/learn_vertical_control.py'));
  expect(stdout).toContain('Without control, 0 of 16');
  expect(stdout).toContain('With the policy, 16 of 16');
});

test("the tutorial's code runs as it stands", LONG, async ({ skip }) => {
  if (!python) skip(PYTHON_HINT);
  const blocks = [...readFileSync('docs/python.md', 'utf8').matchAll(/^```python\n(.*?)^```/gms)];
  const { stdout } = await run('-c', blocks.map(([, code]) => code).join('\n'));
  expect(stdout).toMatch(/^done 1001\n/);
});
