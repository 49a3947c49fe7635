import { expect, test } from 'vitest';
import { readInvite } from '../../contracts/collaborators';
import { listFiles, readFile } from '../../contracts/files';
import { addressOf, readAnswer } from './client';

test('parameters stay text in an address', () => {
  expect(addressOf(listFiles, { params: { workspaceId: 'a/b?' }, query: { page: 2, search: 'x&y=#' } })).toBe(
    '/workspaces/a%2Fb%3F/files2/?page=2&search=x%26y%3D%23',
  );
});

test('a missing parameter is named', () => {
  expect(() => addressOf(readFile, { params: { workspaceId: 'a', fileId: null as any } })).toThrow(
    '"fileId"',
  );
  expect(() => addressOf(readInvite, { query: {} as any })).toThrow('"token"');
});

test("a proxy's own error page still gives a message", () => {
  expect(() => readAnswer(502, '<html>Bad gateway</html>')).toThrow('status 502');
});
