// Writes what a release stores, and what it answered about it: node tests/released/make.js BUILT_CHECKOUT
import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { cpSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { createServer } from 'vite';

// Everything below, the helpers included, is the release's own code.
process.chdir(process.argv[2]);
const folder = mkdtempSync(join(tmpdir(), 'separatrix-'));
const vite = await createServer({
  configFile: false,
  cacheDir: join(folder, 'cache'),
  optimizeDeps: { noDiscovery: true },
  server: { middlewareMode: true, ws: false, watch: null },
});
const load = (path) => vite.ssrLoadModule(`/${path}`);
const { version } = await load('package.json');
const { startServer } = await load('tests/support/server.ts');
const { admit, Client, signUp } = await load('tests/support/client.ts');
const { sampleFile } = await load('tests/support/sampleFile.ts');
const { loadMachine, loadPreset } = await load('src/twins/index.ts');
const { machineToDrawing } = await load('src/design/replica/fromMachine.ts');
const { exportDrawing } = await load('src/model/replica/file.ts');
const { withPreference } = await load('src/model/platform/preferences.ts');
const { graphSettings, graphLayoutSettings } = await load('src/graphs/graphSettings.ts');
const { graphSaverPresets, withNewPreset } = await load('src/graphs/imagePreset.ts');

const DATA_DIR = join(folder, 'data');
let server = await startServer({ DATA_DIR });
const people = {};
for (const name of ['Owner', 'Editor', 'Viewer']) people[name] = await signUp(server.url, name);
const { Owner: owner, Editor: editor, Viewer: viewer } = people;
async function restart(env) {
  server = await startServer(env);
  for (const person of Object.values(people)) person.url = server.url;
}

const W = `/workspaces/${owner.workspaceId}`;
await admit(owner, owner.workspaceId, editor, 'EDITOR');
await admit(owner, owner.workspaceId, viewer, 'VIEWER');
await owner.ok(`PATCH ${W}/`, { name: 'Shots ψ', description: 'Ohmic', preferences: '{"icon":"magnet"}' });
await editor.ok(`PATCH /workspaces/${editor.workspaceId}/`, { access: 'READONLY' });
const invite = await owner.ok(`POST ${W}/collaborators/invitees/`, { role: 'VIEWER' });
const keys = {};
for (const [name, person] of Object.entries(people))
  keys[name] = (await person.ok(`POST ${W}/api_keys/`, { alias: `Script of ${name}` })).key;

const twin = 'isttok2024';
const [machine, preset] = [await loadMachine(twin), await loadPreset(twin)];
const input = { ...preset.input, steps_num: 4 };
const stored = await owner.ok(`POST ${W}/machines/`, {
  ...machine,
  name: 'Own',
  presets: [{ ...preset, input }],
});
const preferences = [
  [graphSettings, graphSettings.schema.parse({ lineWidth: 4 })],
  [graphLayoutSettings, graphLayoutSettings.schema.parse({ columns: 3, hiddenGraphs: ['TCV'] })],
  [graphSaverPresets, withNewPreset(graphSaverPresets.schema.parse(undefined), 'Paper')],
].reduce((text, [part, value]) => withPreference(text, part, value), '{}');
await owner.ok('PUT /me/preferences/', { preferences });
const replicas = [{ name: 'Drawn', data: exportDrawing(machineToDrawing(machine)) }];
await owner.ok('PUT /me/replica_builder_persistence/', { persistence: JSON.stringify(replicas) });

const shot = await sampleFile((file) => {
  const output = file.create_group('NSFS').create_group('OUTPUT');
  for (const [name, data] of Object.entries({ IP: [1, 2, 4], VLOOP: [3, 2, 1], BETAP: [0.1, 0.2, 0.3] })) {
    const signal = output.create_group(name);
    signal.create_dataset({ name: 'data', data, dtype: '<d' });
    signal.create_dataset({ name: 'dim_0', data: [0, 1, 2], dtype: '<d' });
  }
  file.create_dataset({ name: 'rogowski', data: [5, 6, 7, 8], dtype: '<d' });
  file.create_dataset({ name: 'clock', data: [0, 10, 20, 30], dtype: '<d' });
});
const { body: upload } = await editor.upload(owner.workspaceId, 'shot.h5', shot);
await editor.ok(`POST ${W}/files/${upload.id}/graphs/IP/map/`, [
  { variable: 'y', source: '/rogowski', source_unit: 'kA' },
  { variable: 'x', source: '/clock', source_unit: 'ms' },
]);
await editor.ok(`POST ${W}/files/${upload.id}/graphs/BETAP/map/`, []);

const S = `${W}/simulations`;
const { signals } = input.steps[0];
const posted = [0, 1, 2, 3].map((step) => ({
  step,
  signals: signals.map((value) => value * (1 + step / 1e3)),
}));
async function take(id, steps) {
  const results = [];
  for (const step of steps) results.push((await editor.ok(`POST ${S}/step/${id}/`, step)).output.out_params);
  return results;
}
const begin = async () => (await editor.ok(`POST ${S}/init/?save=true`, { digital_twin: twin, input })).id;
const finished = (await owner.ok(`POST ${S}/`, { digital_twin: stored.key, input })).id;
while (!(await owner.ok(`GET ${S}/${finished}/status/`)).finished_at) await sleep(100);
const saved = await begin();
await take(saved, posted);
await editor.ok(`DELETE ${S}/abort/${saved}/`);

await server.stop();
await restart({ DATA_DIR, RUN_WORKERS: '0' });
const waiting = (await editor.ok(`POST ${S}/`, { digital_twin: stored.key, input, parent_id: finished })).id;
const open = await begin();
const given = await take(open, posted.slice(0, 2));

const answers = [];
async function note(who, path) {
  const body = await (people[who] ?? new Client(server.url)).ok(`GET ${path}`);
  answers.push({ who, path, body });
  return body;
}
for (const who of Object.keys(people))
  for (const path of ['/auth/user/', '/workspaces/', `${W}/api_keys/`]) await note(who, path);
await note('Visitor', `/workspaces/${editor.workspaceId}/`);
for (const path of ['/me/preferences/', '/me/replica_builder_persistence/', `${W}/machines/`, `${S}/`])
  await note('Owner', path);
await note('Viewer', `${W}/machines/${stored.key}/`);
for (const id of [finished, saved, waiting, open]) await note('Viewer', `${S}/${id}/`);
const files = [];
for (const { id, graphs } of (await note('Viewer', `${W}/files/`)).results) {
  const at = `${W}/files/${id}`;
  await note('Viewer', `${at}/mappings/`);
  if (id === upload.id) await note('Viewer', `${at}/contents/`);
  const data = {};
  for (const graph of id === upload.id ? graphs : ['IP', 'PBP'])
    data[graph] = (await viewer.ok(`GET ${at}/graphs/${graph}/`)).data;
  const sha256 = createHash('sha256')
    .update(await viewer.ok(`GET ${at}/download/`))
    .digest('hex');
  files.push({ id, sha256, graphs, data });
}

execFileSync(process.execPath, ['bin/separatrix.js', 'backup', join(folder, 'backup')], {
  env: { DATA_DIR },
});
await server.stop('SIGKILL');
// What the release itself goes on to give, on a copy.
cpSync(DATA_DIR, join(folder, 'copy'), { recursive: true });
await restart({ DATA_DIR: join(folder, 'copy') });
given.push(...(await take(open, posted.slice(2))));
await server.stop();

const accounts = Object.entries(people).map(([name, { email, headers }]) => [
  name,
  { email, headers, key: keys[name] },
]);
const facts = {
  accounts: Object.fromEntries(accounts),
  workspaceId: owner.workspaceId,
  inviteToken: invite.token,
  uploadId: upload.id,
  simulations: { finished, saved, waiting, open },
  posted,
  given,
  answers,
  files,
};
writeFileSync(join(folder, 'facts.json'), JSON.stringify(facts));
// A megabyte of random bytes, which the next start makes again.
rmSync(join(DATA_DIR, 'reserve'));
const archive = join(import.meta.dirname, `${version}.tar.gz`);
execFileSync('tar', ['-czf', archive, '--numeric-owner', '-C', folder, 'data', 'backup', 'facts.json']);
await vite.close();
rmSync(folder, { recursive: true });
