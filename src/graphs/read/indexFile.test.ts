import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { sampleFile } from '../../../tests/support/sampleFile';
import { describeWithShared, readSharedJson, sharedPath } from '../../../tests/support/shared';
import { bytesSource } from '../../hdf5/byteSource';
import { checkSuperblock } from '../../hdf5/superblock';
import { indexFile } from './indexFile';

const SEEDED = { seed: 4, numRuns: 200 };
const sample = await sampleFile();
const check = (bytes: Uint8Array, listingMs = 60_000) => indexFile(bytesSource(bytes), listingMs);

test('every proper beginning of a file is truncated, also behind a user block', () => {
  fc.assert(
    fc.property(
      fc.integer({ min: 8, max: sample.length - 1 }),
      fc.constantFrom(0, 512, 4096),
      (length, userBlock) => {
        const whole = Buffer.concat([Buffer.alloc(userBlock), sample]);
        expect(checkSuperblock(bytesSource(whole))).toBeUndefined();
        expect(checkSuperblock(bytesSource(whole.subarray(0, userBlock + length)))?.open).toBe('truncated');
      },
    ),
    SEEDED,
  );
});

test('random bytes are not HDF5, and behind a signature they never throw', () => {
  fc.assert(
    fc.property(fc.uint8Array({ minLength: 8, maxLength: 2000 }), (bytes) => {
      expect(checkSuperblock(bytesSource(bytes))?.open).toBe('not_hdf5');
      const signed = Buffer.concat([sample.subarray(0, 8), bytes]);
      expect([undefined, 'truncated']).toContain(checkSuperblock(bytesSource(signed))?.open);
    }),
    SEEDED,
  );
});

test('a group is entered once, under its own name, however many links lead to it', async () => {
  const bytes = await sampleFile((file) => {
    file.create_group('raw').create_dataset({ name: 'te', data: new Float32Array(6), shape: [2, 3] });
    file.create_soft_link('/raw', 'latest');
    file.create_hard_link('/', '/raw/top');
  });
  expect(await check(bytes)).toMatchObject({
    index: {
      complete: true,
      entries: [
        { path: '/latest', kind: 'alias', target: '/raw' },
        { path: '/raw', kind: 'group' },
        { path: '/raw/te', kind: 'dataset', shape: [2, 3], type: 'float32' },
        { path: '/raw/top', kind: 'link_cycle' },
      ],
    },
  });
});

test('a sound file is accepted even if there is no time to list it', async () => {
  expect(await check(sample, 0)).toMatchObject({ open: 'ok', index: { complete: false, entries: [] } });
});

describeWithShared("researchers' files", () => {
  const read = (name: string) => check(readFileSync(sharedPath(`files/hdf5/${name}`)));

  test('the index has the shapes and links that h5py found', async () => {
    const expected = readSharedJson('files/hdf5/expected.json');
    let compared = 0;
    for (const [name, { datasets = [] }] of Object.entries<any>(expected.files ?? expected)) {
      if (datasets.length === 0) continue;
      const result = await read(name);
      if (result.open !== 'ok') throw new Error(`${name}: ${result.detail}`);
      for (const { path, shape, message, series, field } of datasets) {
        // These name a column, a run of groups or a path through a link, which have no entry of their own.
        if (series || field || path.startsWith('/latest/')) continue;
        const kind = /link/.test(message) ? message : 'dataset';
        const entry = result.index.entries.find((each) => each.path === path);
        expect(entry, `${name} ${path}`).toMatchObject({ kind, ...(shape && { shape }) });
        compared++;
      }
    }
    expect(compared).toBeGreaterThan(80);
  });

  test('other formats are named, with the way out', async () => {
    expect(await read('matlab-real-v5.mat')).toMatchObject({ detail: expect.stringContaining('-v7.3') });
    expect(await read('crashed-writer.h5')).toMatchObject({ index: { unclean_close: true } });
  });
});
