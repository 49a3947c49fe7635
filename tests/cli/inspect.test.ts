import { expect, test } from 'vitest';
import { loadPreset } from '../../src/twins';
import { cli, openOutput, runJson, scratchFolder } from '../support/cli';
import { filteredFile } from '../support/dataFile';
import { sampleFile } from '../support/sampleFile';
import { describeWithShared, sharedPath } from '../support/shared';

const { folder, path, save } = scratchFolder();

async function inspect(...args: string[]) {
  const { code, stdout, stderr } = await cli('inspect', ...args, '--json');
  return { code, stderr, ...JSON.parse(stdout) };
}

test('reads the output of a run', async () => {
  const input = { ...((await loadPreset('d3d2024')).input as object), steps_num: 3 };
  await runJson(save('input.json', input), '--twin', 'd3d2024', '-o', path('run.h5'));
  const { values } = await openOutput(path('run.h5'));
  const psi = '/NSFS/OUTPUT/PSIRZ';
  const frame = values('PSIRZ').slice(65 * 65, 2 * 65 * 65);
  expect(
    await inspect(path('run.h5'), '--dataset', `${psi}/data`, '--frame', '1', '--at', '30,20'),
  ).toMatchObject({
    code: 0,
    open: 'ok',
    unit: '1e-5 Wb/rad',
    axes: [`${psi}/dim_0`, `${psi}/dim_1`, `${psi}/dim_2`],
    max: Math.max(...frame),
    value: frame[30 * 65 + 20],
  });
});

test('lists in natural order, and names cannot steer the terminal', async () => {
  const bytes = await sampleFile((file) => {
    for (const name of ['MP10', 'MP2', 'x\x1b[2J']) {
      file.create_dataset({ name, data: new Float32Array(6), shape: [2, 3] }).create_attribute('units', 'T');
    }
  });
  expect((await cli('inspect', save('probes.h5', bytes))).stdout.split('\n')).toEqual([
    'PATH         SHAPE  TYPE     UNIT  NOTE',
    '/MP2         2 × 3  float32  T',
    '/MP10        2 × 3  float32  T',
    '/x\\u001b[2J  2 × 3  float32  T',
    '',
  ]);
});

test('refuses what it cannot read, without a stack trace', async () => {
  const bytes = await sampleFile();
  const sound = save('sound.h5', bytes);
  const results = await Promise.all([
    inspect(save('empty.h5', '')),
    inspect(save('damaged.h5', Buffer.from(bytes).fill(0xff, 96))),
    inspect(sound, '--timeout', '0.001'),
    inspect(sound, '--dataset', '/ip', '--at', '3'),
    cli('inspect', sound, '--frame', '0'),
    cli('inspect', folder),
  ]);
  expect(results).toMatchObject([
    { code: 1, stderr: '', open: 'empty_file', detail: expect.stringContaining('zero bytes') },
    { code: 1, stderr: '', open: 'damaged' },
    { code: 1, stderr: '', open: 'check_timed_out' },
    { code: 1, message: 'bad_index', detail: 'Index 3 does not fit axis 0, which runs from 0 to 2.' },
    { code: 1, stderr: 'error: --field, --frame and --at need --dataset.\n' },
    { code: 1, stderr: `error: Cannot read ${folder}: it is not an ordinary file.\n` },
  ]);
});

test.each([
  ['lzf', 32000],
  ['zstd', 32015],
])('damage that the %s plugin lets pass is reported', async (plugin, id) => {
  const data = Array.from({ length: 4000 }, (_, i) => 500 + Math.round(40 * Math.sin(i * i)));
  const bytes = await filteredFile(plugin, id, data);
  const damaged = Buffer.from(bytes).fill(0, bytes.length - 1000, bytes.length - 936);
  const reports = await Promise.all(
    [bytes, damaged].map((content, i) => inspect(save(`${plugin}${i}.h5`, content), '--dataset', '/a')),
  );
  expect(reports).toMatchObject([
    { min: 460, max: 540 },
    { message: 'corrupt_data', stderr: '' },
  ]);
});

describeWithShared("researchers' files", () => {
  const file = (name: string) => sharedPath(`files/hdf5/${name}`);

  test('the built command finds the filter plugins', async () => {
    expect(await inspect(file('blosc.h5'), '--dataset', '/te', '--at', '11,5')).toMatchObject({
      value: 3885,
    });
  });

  test('a virtual dataset is not read from the file beside it', async () => {
    const report = await inspect(file('links-external.h5'), '--dataset', '/ip_virtual');
    expect(report).toMatchObject({
      code: 0,
      message: 'external_link',
      target: expect.stringContaining('SHOT'),
    });
    expect(report.first).toBeUndefined();
  });
});
