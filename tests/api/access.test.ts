// Every route, in every spelling, against every kind of caller, on a private and on a public workspace.
import { randomUUID } from 'node:crypto';
import { rmSync } from 'node:fs';
import { resolve } from 'node:path';
import { Readable } from 'node:stream';
import { pathToFileURL } from 'node:url';
import { mapValues } from 'es-toolkit';
import { sql } from 'kysely';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { MONITORING_ROUTES } from '../../src/api/monitoring';
import { PAGE_ROUTES } from '../../src/api/pages';
import { createServer } from '../../src/api/server';
import { readSettings } from '../../src/api/settings';
import { ErrorBody } from '../../src/contracts/errors';
import { indexFile } from '../../src/graphs/read/indexFile';
import { bytesSource } from '../../src/hdf5/byteSource';
import { graphDataRoutes } from '../../src/runner/graphData';
import { Runner } from '../../src/runner/runner';
import { scanRoutes } from '../../src/runner/scanRoutes';
import { simulationRoutes } from '../../src/runner/simulationRoutes';
import { issueKey, removeKey } from '../../src/store/apiKeys';
import { insertFile } from '../../src/store/files';
import { issueInvite } from '../../src/store/invites';
import { claimBlob } from '../../src/store/looseBlobs';
import { addMember } from '../../src/store/members';
import { openStore } from '../../src/store/store';
import { insertUser } from '../../src/store/users';
import { issueToken } from '../../src/store/userTokens';
import { insertWorkspace } from '../../src/store/workspaces';
import { changeCounter } from '../support/changeCounter';
import { Client, uploadForm } from '../support/client';
import { enginesFor, onEngines } from '../support/engines';
import { sampleFile } from '../support/sampleFile';
import { newDataDir } from '../support/server';

const OK = 'ok';
// The statuses on a private and on a public workspace. An outsider to a public workspace is its visitor.
// prettier-ignore
const CALLERS =
             ['owner',  'editor',   'viewer',   'outsider', 'anonymous', 'ownerKey', 'editorKey', 'viewerKey', 'revokedKey', 'foreignKey'] as const;
// prettier-ignore
const OUTCOMES = {
  anyone:    [[OK, OK], [OK, OK],   [OK, OK],   [OK, OK],   [OK, OK],    [OK, OK],   [OK, OK],    [OK, OK],    [401, 401],   [OK, OK]],
  userOrKey: [[OK, OK], [OK, OK],   [OK, OK],   [OK, OK],   [403, 403],  [OK, OK],   [OK, OK],    [OK, OK],    [401, 401],   [OK, OK]],
  user:      [[OK, OK], [OK, OK],   [OK, OK],   [OK, OK],   [403, 403],  [403, 403], [403, 403],  [403, 403],  [401, 401],   [403, 403]],
  reader:    [[OK, OK], [OK, OK],   [OK, OK],   [404, OK],  [403, OK],   [OK, OK],   [OK, OK],    [OK, OK],    [401, 401],   [404, 404]],
  member:    [[OK, OK], [OK, OK],   [OK, OK],   [404, 403], [403, 403],  [OK, OK],   [OK, OK],    [OK, OK],    [401, 401],   [404, 404]],
  guest:     [[400, 400], [OK, OK], [OK, OK],   [404, 403], [403, 403],  [403, 403], [403, 403],  [403, 403],   [401, 401],   [404, 404]],
  editor:    [[OK, OK], [OK, OK],   [403, 403], [404, 403], [403, 403],  [OK, OK],   [OK, OK],    [403, 403],  [401, 401],   [404, 404]],
  owner:     [[OK, OK], [403, 403], [403, 403], [404, 403], [403, 403],  [OK, OK],   [403, 403],  [403, 403],  [401, 401],   [404, 404]],
  // Logged in, and not by a key.
  memberInPerson: [[OK, OK], [OK, OK], [OK, OK], [404, 403], [403, 403], [403, 403], [403, 403],  [403, 403],  [401, 401],   [404, 404]],
  ownerInPerson: [[OK, OK], [403, 403], [403, 403], [404, 403], [403, 403], [403, 403], [403, 403], [403, 403], [401, 401],  [404, 404]],
};

const hdf5 = await sampleFile();
const W = '/workspaces/:workspaceId';
const replicas = { persistence: '[]' };
/**
 * A resource may have a file of its own. It exports `rules`, as below, and `seed(store, { workspaceId, ownerId,
 * fileId })`, which puts one of its things in a workspace and returns their ids by the names that routes use.
 */
const RESOURCES = Object.values<any>(import.meta.glob('./access/*.ts', { eager: true }));

/**
 * Who may call each route, the status that they get, and what they send. Written from the specification and
 * not from the contracts. The routes that hash a password get an empty body, whose 400 shows that it was read.
 */
const RULES: Record<string, [who: keyof typeof OUTCOMES, status: number, body?: () => unknown]> = {
  ...Object.assign({}, ...RESOURCES.map(({ rules }) => rules)),
  'GET /site/': ['anyone', 200],
  'POST /site/errors/': ['user', 204, () => ({ message: '', stack: '', page: '' })],
  'GET /openapi.json': ['anyone', 200],
  'GET /dicts/workspace_roles/': ['anyone', 200],
  'POST /auth/user/': ['anyone', 400],
  'GET /auth/user/': ['userOrKey', 200],
  'POST /auth/login/': ['anyone', 400],
  'POST /auth/logout/': ['anyone', 204],
  'POST /auth/verify/': ['anyone', 400],
  'POST /auth/verify/resend/': ['anyone', 400],
  'POST /auth/password/': ['user', 400],
  'POST /auth/password_reset/': ['anyone', 400],
  'POST /auth/password_reset/confirm/': ['anyone', 400],
  'GET /me/preferences/': ['user', 200],
  'PUT /me/preferences/': ['user', 200, () => ({ preferences: '{}' })],
  'GET /me/replica_builder_persistence/': ['user', 200],
  'PUT /me/replica_builder_persistence/': ['user', 200, () => replicas],
  'POST /me/replica_builder_persistence/': ['user', 200, () => replicas],
  'GET /me/replica-builder/persistence/': ['user', 200],
  'PUT /me/replica-builder/persistence/': ['user', 200, () => replicas],
  'POST /me/replica-builder/persistence/': ['user', 200, () => replicas],
  'GET /workspaces/': ['userOrKey', 200],
  'POST /workspaces/': ['user', 201, () => ({ name: randomUUID() })],
  'GET /workspaces/collaborators/invite/': ['anyone', 200],
  'POST /workspaces/collaborators/verify/': ['user', 200],
  [`GET ${W}/`]: ['reader', 200],
  [`PATCH ${W}/`]: ['owner', 200, () => ({ name: 'Renamed' })],
  [`DELETE ${W}/`]: ['ownerInPerson', 204],
  [`GET ${W}/api_keys/`]: ['member', 200],
  [`POST ${W}/api_keys/`]: ['memberInPerson', 201, () => ({ alias: 'Script' })],
  [`DELETE ${W}/api_keys/:keyId/`]: ['memberInPerson', 204],
  [`GET ${W}/collaborators/`]: ['member', 200],
  [`PATCH ${W}/collaborators/:collaboratorId/`]: ['ownerInPerson', 200, () => ({ role: 'EDITOR' })],
  [`DELETE ${W}/collaborators/:collaboratorId/`]: ['ownerInPerson', 204],
  [`DELETE ${W}/collaborators/leave/`]: ['guest', 204],
  [`GET ${W}/collaborators/invitees/`]: ['owner', 200],
  [`POST ${W}/collaborators/invitees/`]: ['ownerInPerson', 201, () => ({ role: 'VIEWER' })],
  [`DELETE ${W}/collaborators/invitees/:inviteId/`]: ['ownerInPerson', 204],
  [`GET ${W}/files/`]: ['reader', 200],
  [`GET ${W}/files2/`]: ['reader', 200],
  [`POST ${W}/files/`]: ['editor', 201, () => uploadForm('shot.h5', hdf5)],
  [`GET ${W}/files/:fileId/`]: ['reader', 200],
  [`GET ${W}/files/:fileId/contents/`]: ['reader', 200],
  [`GET ${W}/files/:fileId/download/`]: ['reader', 200],
  [`DELETE ${W}/files/:fileId/`]: ['editor', 204],
};
const ruleFor = (route: string) =>
  Object.entries(RULES).find(([ruled]) => [ruled, ruled.replaceAll('_', '-')].includes(route))?.[1];

const dataDir = newDataDir();
const store = await openStore({ DATA_DIR: dataDir, ...(await enginesFor(dataDir)) });
// Over a thousand workspaces are made here, and none has to survive a power cut.
if (!onEngines) await sql`pragma synchronous = off`.execute(store.db);
const rowsChanged = await changeCounter(store.db);
const check = await indexFile(bytesSource(hdf5), 60_000);
const parts = { settings: readSettings({ MAX_STEP_SESSIONS: '1' }), store, checkFile: async () => check };
const worker = (name: string) => pathToFileURL(`dist/node/${name}.js`);
// It is never started, so that no row changes behind a caller's back.
const runner = new Runner({ ...parts, worker, logError: console.error });
const server = createServer({ ...parts, version: 'test', webRoot: resolve('dist/web') }, [
  graphDataRoutes(worker('graphReader')),
  simulationRoutes(runner),
  scanRoutes(runner),
]);
// Fastify's own account of its routes, so that one added beside the contracts is caught too.
const registered = new Set<string>();
server.addHook('onRoute', ({ method, url }) => {
  for (const each of [method].flat()) if (each !== 'HEAD') registered.add(`${each} ${url}`);
});
await server.ready();
const PAGES = [...PAGE_ROUTES, ...MONITORING_ROUTES, '/assets/*'].map((path) => `GET ${path}`);
const routes = [...registered].filter((route) => !PAGES.includes(route));

let url: string;
beforeAll(async () => {
  url = await server.listen({ host: '127.0.0.1', port: 0 });
});
afterAll(async () => {
  await server.close();
  await runner.stop();
  await store.close();
  rmSync(dataDir, { recursive: true });
});

/** A workspace with one of everything, and each kind of caller. */
async function newWorld(access: 'PRIVATE' | 'READONLY') {
  const { db, blobs } = store;
  async function person() {
    const names = { first_name: 'Test', last_name: 'Person', organization: '' };
    const { id } = await insertUser(db, {
      ...names,
      email: `${randomUUID()}@example.test`,
      password_hash: '',
      verified_at: null,
    });
    return {
      id,
      client: new Client(url, { cookie: `separatrix_session=${await issueToken(db, id, 'session')}` }),
    };
  }
  const [owner, editor, viewer, outsider, bystander] = await Promise.all(Array.from({ length: 5 }, person));
  const workspaceId = await insertWorkspace(db, owner.id, { name: 'Tested', access });
  await addMember(db, workspaceId, editor.id, 'EDITOR');
  await addMember(db, workspaceId, viewer.id, 'VIEWER');
  await addMember(db, workspaceId, bystander.id, 'VIEWER');

  const [ownerKey, editorKey, viewerKey, revokedKey] = await Promise.all(
    [owner, editor, viewer, owner].map(({ id }) => issueKey(db, workspaceId, id, 'Key')),
  );
  await removeKey(db, workspaceId, owner.id, revokedKey.id);
  // The same owner's, so that nothing but the key's own workspace stands in its way.
  const foreignKey = await issueKey(
    db,
    await insertWorkspace(db, owner.id, { name: 'Other' }),
    owner.id,
    'Key',
  );
  const withKey = ({ key }: { key: string }) => new Client(url, { 'x-api-key': key });

  const blobKey = await claimBlob(db);
  await blobs.stage(blobKey, Readable.from([hdf5]));
  await blobs.keep(blobKey);
  if (check.open !== 'ok') throw new Error(check.detail);
  const file = await insertFile(db, {
    workspace_id: workspaceId,
    blob_key: blobKey,
    name: 'shot.h5',
    size: hdf5.length,
    source: 'uploaded',
    notes: { device_name: 'default' },
    index: check.index,
  });
  const invite = await issueInvite(db, workspaceId, 'VIEWER');
  const seeded = {};
  for (const { seed } of RESOURCES)
    Object.assign(seeded, await seed(store, { workspaceId, ownerId: owner.id, fileId: file.id }));

  return {
    ownerId: owner.id,
    token: invite.token,
    ids: (caller: string): Record<string, string> => ({
      ...seeded,
      workspaceId,
      fileId: file.id,
      inviteId: invite.id,
      collaboratorId: bystander.id,
      keyId: (caller.startsWith('editor') ? editorKey : caller.startsWith('viewer') ? viewerKey : ownerKey)
        .id,
    }),
    callers: {
      owner: owner.client,
      editor: editor.client,
      viewer: viewer.client,
      outsider: outsider.client,
      anonymous: new Client(url),
      ownerKey: withKey(ownerKey),
      editorKey: withKey(editorKey),
      viewerKey: withKey(viewerKey),
      revokedKey: withKey(revokedKey),
      foreignKey: withKey(foreignKey),
    },
  };
}

const fill = (route: string, ids: Record<string, string>) => route.replace(/:(\w+)/g, (_, name) => ids[name]);

test('every route has a rule, and every rule a route in both spellings', () => {
  const ruled = new Set(Object.keys(RULES).flatMap((route) => [route, route.replaceAll('_', '-')]));
  expect(routes.toSorted()).toEqual([...ruled].toSorted());
});

test.each(routes)('%s', async (route) => {
  const [who, success, body] = ruleFor(route)!;
  for (const [column, access] of (['PRIVATE', 'READONLY'] as const).entries()) {
    let world = await newWorld(access);
    for (const [row, caller] of CALLERS.entries()) {
      const outcome = OUTCOMES[who][row][column];
      // One workspace is asked with the last slash and the other without.
      const address = fill(access === 'PRIVATE' ? route : route.replace(/\/$/, ''), world.ids(caller));
      const before = await rowsChanged();
      const answer = await world.callers[caller].call(`${address}?token=${world.token}`, body?.());
      const changed = (await rowsChanged()) - before;

      const situation = `${caller} on a ${access} workspace`;
      expect(answer.status, situation).toBe(outcome === OK ? success : outcome);
      if (answer.status === 201) expect(answer.body.id, situation).toBeTypeOf('string');
      if (answer.status >= 400) {
        expect(ErrorBody.parse(answer.body).errors, situation).not.toHaveLength(0);
        expect(changed, `rows changed by ${situation}`).toBe(0);
      }
      if (changed > 0) world = await newWorld(access);
    }
  }
});

test.each(routes.filter((route) => route.split(':').length > 2))(
  '%s does not find an id of another workspace, or one with a null character',
  async (route) => {
    const here = await newWorld('PRIVATE');
    const there = await newWorld('READONLY');
    // The caller may even see and own things there.
    const { workspaceId: thereId } = there.ids('owner');
    await addMember(store.db, thereId, here.ownerId, 'EDITOR');
    const key = await issueKey(store.db, thereId, here.ownerId, 'Key');
    const ids = { ...there.ids('owner'), keyId: key.id, workspaceId: here.ids('owner').workspaceId };

    const before = await rowsChanged();
    const withNull = { ...mapValues(ids, (id) => `${id}%00`), workspaceId: ids.workspaceId };
    for (const tried of [ids, withNull]) {
      const answer = await here.callers.owner.call(fill(route, tried), ruleFor(route)![2]?.());
      expect([answer.status, answer.body.errors[0].code]).toEqual([404, 'not_found']);
    }
    expect(await rowsChanged()).toBe(before);
  },
);

test('the OpenAPI document describes every route', async () => {
  const document = await new Client(url).ok('GET /openapi.json');
  const described = Object.entries<any>(document.paths).flatMap(([path, operations]) =>
    Object.entries<any>(operations).flatMap(([method, { description }]) => [
      `${method.toUpperCase()} ${path.replace(/{(\w+)}/g, ':$1')}`,
      ...(/Also served as (.*)\.$/.exec(description)?.[1].split(', ') ?? []),
    ]),
  );
  expect(described.toSorted()).toEqual(routes.toSorted());

  const { post } = document.paths['/workspaces/{workspaceId}/api_keys/'];
  expect(post.requestBody.content['application/json'].schema.required).toEqual(['alias']);
  expect(post.responses[201].content['application/json'].schema.required).toContain('key');
  const form =
    document.paths['/workspaces/{workspaceId}/files/'].post.requestBody.content['multipart/form-data'];
  expect(form.schema.required).toEqual(['original_file', 'device_name']);
});
