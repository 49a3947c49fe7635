import { expect, onTestFinished, test, vi } from 'vitest';
import { BodyRoom } from '../../src/api/bodyRoom';
import { MAX_INPUT_BYTES } from '../../src/model/text/jsonText';
import { signUp } from '../support/client';
import { startServer } from '../support/server';

test('bodies enter in order as room comes free, and one that waits too long is refused', async () => {
  vi.useFakeTimers();
  onTestFinished(() => void vi.useRealTimers());
  const room = new BodyRoom(10, 1000);
  const events: unknown[] = [];
  const ask = (bytes: number, signal = new AbortController().signal) =>
    room.take(bytes, signal).then(
      () => events.push(bytes),
      ({ status }) => events.push(status),
    );
  const leave = await room.take(6, new AbortController().signal);
  const hungUp = new AbortController();
  const asked = [ask(9, hungUp.signal), ask(3), ask(7), ask(1)];
  await vi.advanceTimersByTimeAsync(999);
  expect(events).toEqual([]);
  hungUp.abort();
  await vi.advanceTimersByTimeAsync(0);
  expect(events).toEqual([429, 3]);
  leave();
  await vi.advanceTimersByTimeAsync(1);
  await Promise.all(asked);
  expect(events).toEqual([429, 3, 7, 429]);
});

test('a large body waits while four of the largest are being read, and small ones pass', async () => {
  const server = await startServer();
  onTestFinished(() => server.stop());
  const ada = await signUp(server.url, 'Ada');
  const route = `POST /workspaces/${ada.workspaceId}/simulations/`;
  const stalled = Array.from({ length: 4 }, () => ada.beginCall(route, MAX_INPUT_BYTES).request);
  // More than the network buffers, so the server is reading each of them.
  await Promise.all(
    stalled.map((request) => new Promise((sent) => request.write(Buffer.alloc(40e6, ' '), sent))),
  );

  let status: number | undefined;
  const waiting = ada.call(route, ' '.repeat(2e6)).then((answer) => (status = answer.status));
  for (let i = 0; i < 20; i++) expect((await ada.call(route, {})).status).toBe(400);
  expect(status).toBeUndefined();
  stalled[0].destroy();
  expect(await waiting).toBe(400);
  for (const request of stalled) request.destroy();
});
