import { randomUUID } from 'node:crypto';
import { afterAll, beforeAll, beforeEach, expect, test } from 'vitest';
import { admit, Client, registration, signUp, type Person } from '../support/client';
import { startServer, type TestServer } from '../support/server';
import { query } from '../support/stored';

let server: TestServer;
let owner: Person, guest: Person, rival: Person;
let id: string, at: string;

beforeAll(async () => {
  server = await startServer();
  [owner, guest, rival] = await Promise.all(
    ['Owner', 'Guest', 'Rival'].map((name) => signUp(server.url, name)),
  );
});
beforeEach(async () => {
  ({ id } = await owner.ok('POST /workspaces/', { name: randomUUID() }));
  at = `/workspaces/${id}`;
});
afterAll(async () => {
  await server.stop();
  expect(server.log()).toBe('');
});

const invite = (role = 'VIEWER') => owner.ok(`POST ${at}/collaborators/invitees/`, { role });
const accept = (person: Client, token: string) =>
  person.call(`POST /workspaces/collaborators/verify/?token=${token}`);

test('a name is required, trimmed and unique to its owner, and a blank description is null', async () => {
  const details = {
    name: "  Ohmic'); drop table files; --  ",
    description: ' \n',
    preferences: '{"icon":"magnet"}',
  };
  const created = await owner.ok('POST /workspaces/', details);
  expect(created).toMatchObject({
    name: details.name.trim(),
    description: null,
    icon: 'magnet',
    role: 'OWNER',
  });

  const problem = async (route: string, body: unknown) => (await owner.call(route, body)).body.errors[0];
  expect(await problem('POST /workspaces/', { name: ' ' })).toMatchObject({
    attr: 'name',
    detail: 'Name is required',
  });
  const taken = { attr: 'name', detail: 'Workspace name must be unique to your account' };
  expect(await problem('POST /workspaces/', details)).toMatchObject(taken);
  expect(await problem(`PATCH ${at}/`, details)).toMatchObject(taken);
  expect(await problem(`PATCH ${at}/`, { access: 'OPEN' })).toMatchObject({ attr: 'access' });
  await guest.ok('POST /workspaces/', details);

  const edited = await owner.ok(`PATCH /workspaces/${created.id}/`, {
    name: created.name,
    description: 'Scan',
  });
  expect(edited).toEqual({ ...created, description: 'Scan' });
  expect(await owner.ok(`PATCH /workspaces/${created.id}/`, {})).toEqual(edited);
});

test('a name that looks blank, taken or reversed is refused', async () => {
  await owner.ok('POST /workspaces/', { name: 'Tore Supr\u00e1' });
  for (const [name, detail] of [
    ['\u200b \u3164', 'Name is required'],
    ['Tore Supra\u0301', 'Workspace name must be unique to your account'],
    ['a\u202eb', 'Name must be one line, without control characters'],
    ['half \ud83d', 'Name must be one line, without control characters'],
  ]) {
    expect((await owner.call('POST /workspaces/', { name })).body.errors).toMatchObject([{ detail }]);
  }
  const name = '👩\u200d🔬 می\u200cشود';
  expect(await owner.ok('POST /workspaces/', { name })).toMatchObject({ name });
});

test('null stands for any optional part of a registration', async () => {
  const person = { ...registration('Solo'), last_name: null, organization: null, invite: null };
  expect(await new Client(server.url).ok('POST /auth/user/', person)).toMatchObject({
    last_name: '',
    organization: '',
  });
});

test('the list is grouped and newest first, and a visitor learns no address', async () => {
  await admit(owner, id, guest, 'EDITOR');
  const open = await owner.ok('POST /workspaces/', { name: 'Open data', access: 'READONLY' });
  const recent = [open.id, owner.workspaceId].map((id) => ({ id, lastAccessed: 1 }));
  await guest.ok('PUT /me/preferences/', {
    preferences: JSON.stringify({ recentPublicWorkspaces: JSON.stringify(recent) }),
  });

  const list = await guest.ok('GET /workspaces/');
  expect(list.guest).toMatchObject([{ id, role: 'EDITOR', owner: { email: owner.email } }]);
  expect(list.public).toMatchObject([{ id: open.id, role: null, collaborators: [], owner: { email: null } }]);
  expect(list.all.map((each: any) => each.id)).toEqual([
    open.id,
    id,
    ...list.own.map((each: any) => each.id),
  ]);
});

test('an invite accepted twice at the same moment admits one person', async () => {
  for (let round = 0; round < 10; round++) {
    const { token } = await invite();
    const answers = await Promise.all([accept(guest, token), accept(rival, token)]);
    expect(answers.map(({ status }) => status).sort()).toEqual([200, 404]);
    const members = await owner.ok(`GET ${at}/collaborators/`);
    expect(members.map(({ role }: any) => role)).toEqual(['OWNER', 'VIEWER']);
    await owner.ok(`DELETE ${at}/collaborators/${members[1].id}/`);
  }
});

test('an invite lasts a month, can be revoked, and is not used up by a member', async () => {
  const [kept, expired, revoked] = [await invite('EDITOR'), await invite(), await invite()];
  const days = (Date.parse(kept.expires_at) - Date.parse(kept.created_at)) / 86_400_000;
  expect([28, 29, 30, 31]).toContain(days);
  await query(server.dataDir, "update invites set expires_at = '2000' where id = ?", expired.id);
  await owner.ok(`DELETE ${at}/collaborators/invitees/${revoked.id}/`);
  for (const { token } of [expired, revoked]) expect((await accept(guest, token)).status).toBe(404);

  expect((await accept(owner, kept.data.token)).body.role).toBe('OWNER');
  expect(await owner.ok(`GET ${at}/collaborators/invitees/`)).toEqual([
    { ...kept, token: undefined, data: undefined },
  ]);
  expect(await guest.ok(`GET /workspaces/collaborators/invite/?token=${kept.token}`)).toMatchObject({
    role: 'EDITOR',
    workspace: { id },
  });
  expect((await accept(guest, kept.token)).body.role).toBe('EDITOR');
});

test("an editor's invite promotes a viewer, and a viewer's demotes nobody", async () => {
  await admit(owner, id, guest, 'VIEWER');
  const [higher, lower] = [await invite('EDITOR'), await invite('VIEWER')];
  for (const { token } of [higher, lower]) expect((await accept(guest, token)).body.role).toBe('EDITOR');
  expect(await owner.ok(`GET ${at}/collaborators/invitees/`)).toMatchObject([{ id: lower.id }]);
});

test("a key edits a workspace's details, but not its access", async () => {
  const script = new Client(server.url, {
    'x-api-key': (await owner.ok(`POST ${at}/api_keys/`, { alias: 'Key' })).key,
  });
  const read = await script.ok(`GET ${at}/`);
  await script.ok(`PATCH ${at}/`, { ...read, description: 'By a script' });
  const refused = await script.call(`PATCH ${at}/`, { description: 'Open', access: 'READONLY' });
  expect([refused.status, refused.body.errors[0].detail]).toEqual([
    403,
    expect.stringContaining('API key cannot'),
  ]);
  expect(await owner.ok(`GET ${at}/`)).toMatchObject({ access: 'PRIVATE', description: 'By a script' });
});

test('a page that shows another user than the session has is refused', async () => {
  const stale = await guest
    .with({ 'x-shown-user': owner.id })
    .call('POST /workspaces/', { name: 'Misplaced' });
  expect([stale.status, stale.body.errors[0].code]).toEqual([409, 'other_user']);
  const { own } = await guest.with({ 'x-shown-user': guest.id }).ok('GET /workspaces/');
  expect(own.map(({ name }: any) => name)).not.toContain('Misplaced');
});

test('a browser that opens an address gets a page for a refusal, and a script gets JSON', async () => {
  const accept = 'text/html,application/xhtml+xml,*/*;q=0.8';
  for (const [client, path, status, words] of [
    [owner, '/nowhere', 404, 'Page not found'],
    [owner, '/assets/gone.js', 404, 'Page not found'],
    [owner, `${at}/files/gone/download/`, 404, 'File not found'],
    [new Client(server.url), `${at}/files/any/download/`, 403, 'You are not logged in'],
    [owner, '/%zz', 400, 'Page not found'],
    [owner, `${at}/files/?page=none`, 400, 'This could not be opened'],
  ] as const) {
    const page = await client.with({ accept }).call(`GET ${path}`);
    expect([page.status, page.headers.get('content-type')], path).toEqual([
      status,
      'text/html; charset=utf-8',
    ]);
    expect(String(page.body)).toContain(words);
    expect((await client.call(`GET ${path}`)).body.errors).toHaveLength(1);
  }
});

test('a workspace keeps exactly one owner', async () => {
  await admit(owner, id, guest, 'EDITOR');
  const answers = [
    await owner.call(`POST ${at}/collaborators/invitees/`, { role: 'OWNER' }),
    await owner.call(`PATCH ${at}/collaborators/${guest.id}/`, { role: 'OWNER' }),
    await owner.call(`PATCH ${at}/collaborators/${owner.id}/`, { role: 'VIEWER' }),
    await owner.call(`DELETE ${at}/collaborators/${owner.id}/`),
  ];
  expect(answers.map(({ status }) => status)).toEqual([400, 400, 400, 400]);
});

test("a key has its maker's present role, and stops for good when they are removed", async () => {
  await admit(owner, id, guest, 'EDITOR');
  const created = await guest.ok(`POST ${at}/api_keys/`, { alias: 'Script' });
  expect(created.workspace).toBe(id);
  const script = new Client(server.url, { 'x-api-key': created.key });
  expect((await script.ok('GET /workspaces/')).all).toMatchObject([{ id, role: 'EDITOR' }]);
  expect(await guest.ok(`GET ${at}/api-keys`)).toEqual([
    { id: created.id, alias: 'Script', created_at: created.created_at },
  ]);
  expect(await owner.ok(`GET ${at}/api_keys/`)).toEqual([]);

  await owner.ok(`PATCH ${at}/collaborators/${guest.id}/`, { role: 'VIEWER' });
  expect((await script.call(`POST ${at}/files/`)).status).toBe(403);
  await owner.ok(`DELETE ${at}/collaborators/${guest.id}/`);
  expect((await script.call(`GET ${at}/`)).status).toBe(401);
  await admit(owner, id, guest, 'EDITOR');
  expect((await script.call(`GET ${at}/`)).status).toBe(401);
});

test('preferences and replicas come back as they were sent, to their user only', async () => {
  const persistence = JSON.stringify([{ name: 'Стенд "1"', data: 'x'.repeat(5_000_000) }], null, 1);
  await owner.ok('PUT /me/replica_builder_persistence/', { persistence });
  expect((await owner.ok('GET /me/replica-builder/persistence')).persistence === persistence).toBe(true);
  expect(await rival.ok('GET /me/replica_builder_persistence/')).toMatchObject({ persistence: '' });

  const preferences = '{ "graphSettings": "{\\"lineWidth\\": 2}" }';
  await owner.ok('PUT /me/preferences/', { preferences });
  expect((await owner.call('PUT /me/preferences/', { preferences: '{"cut' })).body.errors[0].attr).toBe(
    'preferences',
  );
  expect(await owner.ok('GET /me/preferences/')).toMatchObject({ preferences });
  expect(await rival.ok('GET /me/preferences/')).toMatchObject({ preferences: '{}' });
});

test('odd requests get JSON errors, and an empty JSON body is none', async () => {
  const codeOf = async (client: Client, route: string, body?: unknown) => {
    const answer = await client.call(route, body);
    return [answer.status, answer.body.errors[0].code];
  };
  expect(await codeOf(owner, 'POST /workspaces/', '{"name":')).toEqual([400, 'parse_error']);
  expect(await codeOf(owner, 'POST /workspaces/', '['.repeat(200_000) + ']'.repeat(200_000))).toEqual([
    400,
    'invalid',
  ]);
  expect(await codeOf(owner, 'POST /workspaces/', { name: 'x'.repeat(2_000_000) })).toEqual([
    413,
    'too_large',
  ]);
  expect(await codeOf(owner.with({ 'content-type': 'text/plain' }), 'POST /workspaces/', '{}')).toEqual([
    415,
    'unsupported_media_type',
  ]);
  expect(await codeOf(owner, 'GET /nowhere/')).toEqual([404, 'not_found']);
  expect(await codeOf(owner, `GET /workspaces/${'x'.repeat(300)}/`)).toEqual([404, 'not_found']);
  expect(await codeOf(owner, 'GET /workspaces/%zz/')).toEqual([400, 'bad_request']);
  expect(await codeOf(owner, `GET ${at}/files2/?page=0`)).toEqual([400, 'invalid']);

  for (const body of ['', '[]']) {
    const key = await owner.ok(`POST ${at}/api_keys/`, { alias: 'MATLAB' });
    expect((await owner.call(`DELETE ${at}/api_keys/${key.id}/`, body)).status).toBe(204);
  }
});
