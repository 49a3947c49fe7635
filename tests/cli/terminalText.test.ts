import { expect, test } from 'vitest';
import { loadMachine, loadPresets } from '../../src/twins';
import { cli, scratchFolder } from '../support/cli';

const { save } = scratchFolder();
const STEERING = '\u009b2J\u202e\u001b[31m\u200f';

test('no command passes on characters that steer a terminal', async () => {
  const [{ input }] = await loadPresets('isttok2024');
  const odd = save('odd.json', { ...input, steps_num: 1, [`key${STEERING}`]: 1 });
  const machine = save('machine.json', {
    ...(await loadMachine('isttok2024')),
    [`key${STEERING}`]: 1,
    coils: 5,
  });
  const runs = await Promise.all([
    cli('run', '--twin', 'isttok2024', odd),
    cli('run', '--twin', 'isttok2024', odd, '--json'),
    cli('run', '--machine', machine),
    cli('twins', `key${STEERING}`),
    cli('restore', `key${STEERING}`),
  ]);
  for (const { stdout, stderr } of runs) expect(stdout + stderr).not.toMatch(/[^\P{Cc}\n]|\p{Bidi_Control}/u);
  for (const i of [0, 3, 4]) expect(runs[i].stderr).toContain('key\\u009b2J\\u202e');
  expect(JSON.parse(runs[1].stdout).warnings.join()).toContain('key\u009b2J\u202e');
});
