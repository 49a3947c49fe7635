import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { bytesSource } from '../../src/hdf5/byteSource';
import { inspectFile, type DatasetQuery } from '../../src/hdf5/inspectFile';
import { installedPlugins } from '../../workers/installedPlugins';
import { describeWithShared, readSharedJson, sharedPath } from '../support/shared';

/** The tolerance that expected.json states. */
const RELATIVE_TOLERANCE = 1e-6;

function expectSame(actual: unknown, expected: unknown, label: string) {
  if (typeof expected !== 'number' || typeof actual !== 'number') expect(actual, label).toEqual(expected);
  else
    expect(Math.abs(actual - expected), label).toBeLessThanOrEqual(RELATIVE_TOLERANCE * Math.abs(expected));
}

describeWithShared("researchers' files", () => {
  const files = ['files/hdf5', 'files/faults/data'].flatMap((folder) =>
    Object.entries<any>(readSharedJson(`${folder}/expected.json`).files).map(([name, file]) => [
      `${folder}/${name}`,
      file,
    ]),
  );
  test.each(files)('%s', async (name, file) => {
    const source = bytesSource(readFileSync(sharedPath(name)));
    const inspect = (query?: DatasetQuery): Promise<any> =>
      inspectFile(source, installedPlugins, query, Infinity);
    const listing = await inspect();
    expect(listing.open).toBe(file.open);

    for (const { at, ...expected } of file.datasets) {
      const { path, field, frame } = expected;
      const report = await inspect({ path, field, frame, at: at?.index });
      expect(report.message, `${path}: ${report.detail}`).toBe(expected.message);
      expectSame(report.value, at?.value, `${path} at ${at?.index}`);
      for (const key of Object.keys(expected).filter((key) => key !== 'note')) {
        expectSame(report[key], expected[key], `${key} of ${path}`);
      }
      // Damage to the data shows only when it is read.
      if (expected.message && expected.message !== 'corrupt_data') {
        expect(listing.entries).toContainEqual(expect.objectContaining({ path, message: expected.message }));
      }
    }
  });
});
