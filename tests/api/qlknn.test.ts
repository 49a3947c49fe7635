// QLKNN's weights come from the user or the operator, through each interface.
import { readFileSync } from 'node:fs';
import { expect, onTestFinished, test } from 'vitest';
import { QLKNN_FILE } from '../../src/solver/qlknn';
import { openOutput, runJson, scratchFolder } from '../support/cli';
import { signUp } from '../support/client';
import { startServer } from '../support/server';
import { describeWithShared, sharedPath } from '../support/shared';
import { presetInput, Simulations } from '../support/simulations';

const scratch = scratchFolder();
const preset = await presetInput('iter', 'burning-plasma');
const plasma = { ...preset.separatrix.plasma, transport: { kind: 'qlknn' } };
const input = { ...preset, steps_num: 3, separatrix: { ...preset.separatrix, plasma } };

async function workspaceOn(env: Record<string, string>) {
  const server = await startServer(env);
  onTestFinished(() => server.stop());
  const ada = await signUp(server.url, 'Ada');
  return new Simulations(ada, (await ada.ok('POST /workspaces/', { name: 'Burning' })).id);
}

test('a submission without the weights, or with another file, is told where to get them', async () => {
  const runs = await workspaceOn({});
  for (const qlknn of [undefined, btoa('other')]) {
    const { status, body } = await runs.client.call(`POST ${runs.path}/`, {
      digital_twin: 'iter',
      input,
      qlknn,
    });
    expect([status, body.errors[0].detail]).toEqual([400, expect.stringContaining(QLKNN_FILE.url)]);
  }
});

describeWithShared('the published weights', () => {
  test('give one result by a path, an upload and the server’s setting', { tags: ['long'] }, async () => {
    const path = sharedPath(`models/qlknn/${QLKNN_FILE.name}`);
    const { final } = await runJson(scratch.save('in.json', input), '--twin', 'iter', '--qlknn', path);

    const queued = await workspaceOn({});
    const { file } = await queued.ended(
      await queued.start('iter', input, { qlknn: readFileSync(path, 'base64') }),
    );
    const output = await openOutput(scratch.save('out.h5', await queued.download(file)));
    expect(output.values('POWER_FUSION').at(-1)).toBe(final.power_fusion);
    expect(output.file.attrs.qlknn_weights.value).toContain(QLKNN_FILE.sha256);
    output.file.close();

    const stepped = await workspaceOn({ QLKNN_FILE: path });
    const id = await stepped.init('iter', input);
    for (const step of [0, 1]) await stepped.take(id, { step });
    expect((await stepped.take(id, { step: 2 })).power_fusion).toBe(final.power_fusion);
  });
});
