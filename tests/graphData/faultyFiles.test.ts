// Files that were once misread, against the values that other readers find in them.
import { readFileSync } from 'node:fs';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { signUp } from '../support/client';
import { startServer, type TestServer } from '../support/server';
import { describeWithShared, readSharedJson, sharedPath } from '../support/shared';

/** As expected.json states. */
const RELATIVE_TOLERANCE = 1e-6;

const flat = (values: unknown[]) => values.flat(Infinity) as number[];
const near = (value: number) =>
  expect.closeTo(value, -Math.log10(2 * RELATIVE_TOLERANCE * (Math.abs(value) || 1e-9)));

describeWithShared('uploads of files that show faults', () => {
  let server: TestServer;
  let owner: Awaited<ReturnType<typeof signUp>>;
  beforeAll(async () => {
    server = await startServer();
    owner = await signUp(server.url, 'Owner');
  });
  afterAll(() => server.stop());

  async function upload(name: string) {
    const { status, body } = await owner.upload(
      owner.workspaceId,
      name,
      readFileSync(sharedPath(`files/faults/data/${name}`)),
    );
    expect(status).toBe(201);
    return { graphs: body.graphs, at: `/workspaces/${owner.workspaceId}/files/${body.id}` };
  }

  const files = Object.entries<any>(readSharedJson('files/faults/data/expected.json').files);
  test.each(files)('%s', async (name, { graphs = [] }) => {
    const { at } = await upload(name);
    for (const { key, mapping, data = {}, points = [] } of graphs) {
      if (mapping) await owner.ok(`POST ${at}/graphs/${key}/map/`, mapping);
      const reply = await owner.ok(`GET ${at}/graphs/${key}/`);
      for (const [variable, values] of Object.entries<any>(data))
        expect(flat(reply.data[variable]), `${variable} of ${key}`).toEqual(flat(values).map(near));
      for (const point of points)
        expect(reply.data.x.map((r: number, i: number) => [r, reply.data.y[i]])).toContainEqual(
          point.map(near),
        );
    }
  });

  test('one equilibrium gives the same graphs from netCDF as from HDF5', async () => {
    const netcdf = await upload('step-freeboundary.nc');
    const parts = [await upload('step-equilibrium.h5'), await upload('step-pf-active.h5')];
    expect(parts.flatMap(({ graphs }) => graphs)).toEqual(['MEP', 'IP', 'TCC']);
    for (const { at, graphs } of parts) {
      for (const key of graphs) {
        const [one, other] = [
          await owner.ok(`GET ${at}/graphs/${key}/`),
          await owner.ok(`GET ${netcdf.at}/graphs/${key}/`),
        ];
        expect(JSON.stringify([other.data, other.notes]) === JSON.stringify([one.data, one.notes]), key).toBe(
          true,
        );
      }
    }
  });
});
