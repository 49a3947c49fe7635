import { afterAll, beforeAll, expect, test } from 'vitest';
import { Client, signUp } from '../support/client';
import { startServer, type TestServer } from '../support/server';

let first: TestServer;
let second: TestServer;
beforeAll(async () => {
  first = await startServer();
  second = await startServer({ DATA_DIR: first.dataDir });
});
afterAll(async () => {
  await second.stop();
  await first.stop();
});

test.each([
  ['/me/replica_builder_persistence/', 'persistence'],
  ['/me/preferences/', 'preferences'],
])(
  'of simultaneous saves to %s from one revision, on two servers, exactly one is kept',
  async (path, field) => {
    const user = await signUp(first.url, 'Saver');
    const clients = [user, new Client(second.url, user.headers)];
    // The first round has no stored row to compare with.
    for (let round = 0; round < 4; round++) {
      const { revision } = await user.ok(`GET ${path}`);
      const answers = await Promise.all(
        Array.from({ length: 6 }, (_, i) =>
          clients[i % 2].call(`PUT ${path}`, { [field]: `[${round},${i}]`, if_revision: revision }),
        ),
      );
      expect(answers.map(({ status }) => status).sort()).toEqual([200, 409, 409, 409, 409, 409]);
      expect(await user.ok(`GET ${path}`)).toEqual(answers.find(({ status }) => status === 200)!.body);
    }

    const { revision } = await user.ok(`GET ${path}`);
    await user.ok(`PUT ${path}`, { [field]: '["plain"]' });
    const late = await user.call(`PUT ${path}`, { [field]: '["late"]', if_revision: revision });
    expect(late.body.errors[0].code).toBe('stale_revision');
    expect((await user.ok(`GET ${path}`))[field]).toBe('["plain"]');
  },
);
