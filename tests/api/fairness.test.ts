import { expect, onTestFinished, test } from 'vitest';
import { admit, Client, signUp } from '../support/client';
import { startServer } from '../support/server';
import { presetInput, Simulations } from '../support/simulations';

test('one user, with any workspaces and keys, leaves step sessions for the others', async () => {
  const server = await startServer({ MAX_STEP_SESSIONS: '4', MAX_WORKSPACE_STEP_SESSIONS: '2' });
  onTestFinished(() => server.stop());
  const [ada, bo] = [await signUp(server.url, 'Ada'), await signUp(server.url, 'Bo')];
  const input = await presetInput('isttok2024');
  const init = (client: Client, workspaceId: string) =>
    new Simulations(client, workspaceId).init('isttok2024', input);
  const { id: other } = await ada.ok('POST /workspaces/', { name: 'Other' });
  const { key } = await ada.ok(`POST /workspaces/${other}/api_keys/`, { alias: 'Script' });
  const script = new Client(server.url, { 'x-api-key': key });
  await admit(bo, bo.workspaceId, ada, 'EDITOR');

  const first = await init(ada, ada.workspaceId);
  await init(script, other);
  const refusal = /429.*Your account, over all its workspaces, is at its limit of 2/;
  await expect(init(script, other)).rejects.toThrow(refusal);
  await expect(init(ada, bo.workspaceId)).rejects.toThrow(refusal);
  await init(bo, bo.workspaceId);

  await new Simulations(ada, ada.workspaceId).abort(first);
  await init(script, other);
});
