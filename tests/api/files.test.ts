import { randomUUID } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { parse as parseDisposition } from 'content-disposition';
import { afterAll, beforeAll, beforeEach, expect, onTestFinished, test, vi } from 'vitest';
import { measureUpload, residentBytes } from '../../bench/upload';
import { admit, signUp, uploadForm, type Person } from '../support/client';
import { sampleFile, sampleFileOfSize } from '../support/sampleFile';
import { startServer, type TestServer } from '../support/server';
import { describeWithShared, readSharedJson, sharedPath } from '../support/shared';
import { storedBlobs } from '../support/stored';

const small = await sampleFile();
const large = await sampleFileOfSize(3_000_000);
const PATIENTLY = { timeout: 60_000 };

let server: TestServer;
let owner: Person;
let id: string, files: string;

beforeAll(async () => {
  server = await startServer({ MAX_UPLOAD_GB: '0.05' });
  owner = await signUp(server.url, 'Owner');
});
beforeEach(async () => {
  ({ id } = await owner.ok('POST /workspaces/', { name: randomUUID() }));
  files = `/workspaces/${id}/files`;
  return async () => {
    await owner.ok(`DELETE /workspaces/${id}/`);
    expect(await storedBlobs(server.dataDir), 'left on disk after the workspace was deleted').toEqual([]);
  };
});
afterAll(async () => {
  await server.stop();
  expect(server.log()).toBe('');
});

test('a file is stored with its notes, indexed, downloaded whole, and deleted from the disk', async () => {
  const notes = { device_name: 'DIII-D', shot_number: '192185', description: 'Two\nlines' };
  const { status, body: file } = await owner.upload(id, 'shot.HDF5', large, notes);
  expect(status).toBe(201);
  expect(file).toMatchObject({
    original_file: 'shot.HDF5',
    original_size: large.length,
    shot_number: '192185',
    graphs: [],
  });
  expect(await owner.ok(`GET ${files}/${file.id}/`)).toEqual(file);
  expect((await owner.ok(`GET ${files}/${file.id}/contents/`)).entries).toEqual([
    { path: '/adc', kind: 'dataset', shape: [750_000], type: 'int32' },
  ]);
  expect(large.equals(await owner.ok(`GET ${files}/${file.id}/download/`))).toBe(true);

  expect(await storedBlobs(server.dataDir)).toHaveLength(1);
  await owner.ok(`DELETE ${files}/${file.id}/`);
  expect(await storedBlobs(server.dataDir)).toEqual([]);
  expect((await owner.call(`GET ${files}/${file.id}/download/`)).status).toBe(404);
});

test('downloads honour Range', async () => {
  const download = `${files}/${(await owner.upload(id, 'shot.h5', large)).body.id}/download/`;
  const size = large.length;
  for (const [range, start, end] of [
    ['0-7', 0, 7],
    ['1000000-1065535', 1_000_000, 1_065_535],
    [`${size - 5}-`, size - 5, size - 1],
    ['-9', size - 9, size - 1],
    ['-999999999', 0, size - 1],
    [`${size - 2}-999999999`, size - 2, size - 1],
  ] as const) {
    const { status, headers, body } = await owner.with({ range: `bytes=${range}` }).call(`GET ${download}`);
    expect([status, headers.get('content-range')]).toEqual([206, `bytes ${start}-${end}/${size}`]);
    expect(large.subarray(start, end + 1).equals(body)).toBe(true);
  }
  const outside = await owner.with({ range: `bytes=${size}-` }).call(`GET ${download}`);
  expect([outside.status, outside.headers.get('content-range')]).toEqual([416, `bytes */${size}`]);
  expect(
    (await owner.with({ range: 'bytes=0-7', 'if-range': '"stale"' }).call(`GET ${download}`)).status,
  ).toBe(200);
  expect((await owner.call(`HEAD ${download}`)).headers.get('content-length')).toBe(String(size));
});

test('names stay text in lists, searches and download headers', async () => {
  const names = [
    '"quoted"; x=1.h5',
    '<img src=x onerror=alert(1)>.h5',
    '../../up/and out.h5',
    'Разряд 42 (β скан) 放电.h5',
    '100%_sure.h5',
  ];
  for (const name of names) {
    const { body: file } = await owner.upload(id, name, small);
    expect(file.original_name).toBe(name);
    const { headers } = await owner.call(`GET ${files}/${file.id}/download/`);
    expect(parseDisposition(headers.get('content-disposition')!)).toMatchObject({
      type: 'attachment',
      parameters: { filename: name.replaceAll('/', '_') },
    });
  }
  expect(
    (await storedBlobs(server.dataDir)).filter((path) => /^files\/[\da-f-]{36}$/.test(path)),
  ).toHaveLength(names.length);

  const listed = async (query: string) => {
    const { count, results } = await owner.ok(`GET ${files}2/?${query}`);
    return [count, results.map((file: any) => file.original_name)];
  };
  expect(await listed('page=2&page_size=2')).toEqual([5, [names[2], names[1]]]);
  expect(await listed('page=3&pageSize=2')).toEqual([5, [names[0]]]);
  expect(await listed('search=разряд')).toEqual([1, [names[3]]]);
  expect(await listed('search=%25')).toEqual([1, [names[4]]]);

  expect((await owner.upload(id, 'shot\u202etxt.h5', small)).body.original_name).toBe('shot txt.h5');
});

test('what is not a whole HDF5 file is refused with the cause, and leaves nothing', async () => {
  const damaged = Buffer.from(small).fill(0xff, 48);
  for (const [name, bytes, code, cause] of [
    ['a.h5', Buffer.alloc(0), 'empty_file', /empty/],
    ['a.h5', large.subarray(0, 2_000_000), 'truncated', /incomplete.*1 MB of 3 MB/],
    ['a.h5', Buffer.from('time,ip\n0,1\n'), 'not_hdf5', /not HDF5.*text/],
    ['a.h5', damaged, 'damaged', /damaged/],
    ['a.csv', large, 'unsupported_file_type', /Only .H5, .HDF5, .*.NC, .*.CDF or .MAT files are accepted/],
    [`${'a'.repeat(300)}.h5`, small, 'invalid', /at most 255/],
  ] as const) {
    const { status, body } = await owner.upload(id, name, bytes);
    expect([status, body.errors]).toEqual([
      400,
      [{ code, attr: 'original_file', detail: expect.stringMatching(cause) }],
    ]);
  }
  expect(await storedBlobs(server.dataDir)).toEqual([]);
});

test('a form that is incomplete, malformed or too large is refused', async () => {
  const problem = async (body: unknown, client = owner.with({})) =>
    (await client.call(`POST ${files}/`, body)).body.errors[0];
  expect(await problem(uploadForm('a.h5', small, {}))).toMatchObject({
    attr: 'device_name',
    code: 'required',
  });
  expect(await problem({})).toMatchObject({ attr: 'original_file', code: 'required' });
  const two = uploadForm('a.h5', small);
  two.append('original_file', new Blob([large]), 'b.h5');
  expect((await problem(two)).detail).toBe('Upload one file at a time.');
  const cut = '--b\r\nContent-Disposition: form-data; name="original_file"; filename="a.h5"\r\n\r\nabc';
  expect((await problem(cut, owner.with({ 'content-type': 'multipart/form-data; boundary=b' }))).code).toBe(
    'parse_error',
  );

  const tooMuch = Buffer.alloc(52_000_000);
  expect((await problem(uploadForm('a.h5', tooMuch))).detail).toContain('limit of 50 MB');
  const unannounced = owner.beginUpload(id, 'a.h5');
  unannounced.request.write(tooMuch);
  expect((await unannounced.finish()).status).toBe(413);
  await vi.waitFor(async () => expect(await storedBlobs(server.dataDir)).toEqual([]), PATIENTLY);
});

test('an aborted upload leaves nothing', async () => {
  const { request } = owner.beginUpload(id, 'a.h5');
  request.write(large);
  await vi.waitFor(async () => expect(await storedBlobs(server.dataDir)).toHaveLength(1), PATIENTLY);
  request.destroy();
  await vi.waitFor(async () => expect(await storedBlobs(server.dataDir)).toEqual([]), PATIENTLY);
  expect((await owner.ok(`GET ${files}/`)).count).toBe(0);
});

test('an editor who is made a viewer in mid-upload stores nothing', async () => {
  const editor = await signUp(server.url, 'Editor');
  await admit(owner, id, editor, 'EDITOR');
  const { request, finish } = editor.beginUpload(id, 'a.h5');
  request.write(large);
  await vi.waitFor(async () => expect(await storedBlobs(server.dataDir)).toHaveLength(1), PATIENTLY);
  await owner.ok(`PATCH /workspaces/${id}/collaborators/${editor.id}/`, { role: 'VIEWER' });
  expect((await finish()).status).toBe(403);
  expect(await storedBlobs(server.dataDir)).toEqual([]);
});

test('an upload cannot make the server read another of its files', async () => {
  await owner.upload(
    id,
    'secret.h5',
    await sampleFile((file) => file.create_group('secret').create_group('inside')),
  );
  const target = `${server.dataDir}/${(await storedBlobs(server.dataDir))[0]}`;
  const prying = await sampleFile((file) => {
    file.create_external_link(target, '/secret', 'direct');
    file.create_soft_link('/direct/inside', 'indirect');
  });
  const { body: file } = await owner.upload(id, 'prying.h5', prying);
  expect((await owner.ok(`GET ${files}/${file.id}/contents/`)).entries).toEqual([
    { path: '/direct', kind: 'external_link', target },
    { path: '/indirect', kind: 'broken_link', target: '/direct/inside' },
  ]);
});

test('a check that passes its deadline is ended, and the server goes on', async () => {
  const hurried = await startServer({ FILE_CHECK_SECONDS: '0.001' });
  onTestFinished(() => hurried.stop());
  const user = await signUp(hurried.url, 'Hurried');
  // More than are checked at once, so a worker that kept its turn would show.
  const answers = await Promise.all([1, 2, 3].map(() => user.upload(user.workspaceId, 'a.h5', small)));
  expect(answers.map(({ body }) => body.errors[0].code)).toEqual(Array(3).fill('check_timed_out'));
  expect(await storedBlobs(hurried.dataDir)).toEqual([]);
});

test('a file that makes the library allocate without end is refused within its share of memory', async () => {
  // The first block in the free list of the root group's local heap names itself as the next.
  const looping = Buffer.from(small);
  const heap = looping.indexOf('HEAP');
  const [firstFree, data] = [16, 24].map((field) => looping.readBigUInt64LE(heap + field));
  looping.writeBigUInt64LE(firstFree, Number(data + firstFree));

  const before = residentBytes(server.child.pid!, 'VmRSS');
  expect((await owner.upload(id, 'a.h5', looping)).body.errors[0].code).toBe('damaged');
  expect(residentBytes(server.child.pid!, 'VmHWM') - before).toBeLessThan(400_000_000);
});

test('an upload of 300 MB is streamed, not held in memory', { tags: 'long' }, async () => {
  const { addedMemoryMB, busyRead } = await measureUpload(300_000_000);
  expect(addedMemoryMB).toBeLessThan(100);
  expect(busyRead.requests).toBeGreaterThan(1);
});

describeWithShared("researchers' files", () => {
  test('one that is damaged so that the library spins is ended at the deadline', async () => {
    // An object of no size in the global heap, which the reader never gets past.
    const spinning = readFileSync(sharedPath('files/hdf5/links-external.h5'));
    const firstObject = spinning.indexOf('GCOL') + 16;
    spinning.fill(0, firstObject, firstObject + 16);

    const impatient = await startServer({ FILE_CHECK_SECONDS: '4' });
    onTestFinished(() => impatient.stop());
    const user = await signUp(impatient.url, 'Impatient');
    const upload = user.upload(user.workspaceId, 'a.h5', spinning);
    await vi.waitFor(async () => expect(await storedBlobs(impatient.dataDir)).toHaveLength(1), PATIENTLY);
    expect(await Promise.race([upload, user.ok('GET /auth/user/')])).toMatchObject({ id: user.id });
    expect((await upload).body.errors[0].code).toBe('check_timed_out');
  });

  test('each is accepted or refused as expected', async () => {
    const expected = readSharedJson('files/hdf5/expected.json');
    const cases = Object.entries<any>(expected.files ?? expected).filter(([name]) => name !== 'about');
    expect(cases.length).toBeGreaterThan(40);
    const outcomes = await Promise.all(
      cases.map(async ([name]) => {
        const { status, body } = await owner.upload(id, name, readFileSync(sharedPath(`files/hdf5/${name}`)));
        return [name, status === 201 ? 'ok' : body.errors[0].code];
      }),
    );
    expect(outcomes).toEqual(cases.map(([name, { open }]) => [name, open === 'unclean_close' ? 'ok' : open]));
  });
});
