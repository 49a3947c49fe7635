import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { debouncedSave } from './debouncedSave';

beforeEach(() => void vi.useFakeTimers({ now: 0 }));
afterEach(() => void vi.useRealTimers());

function recorder() {
  const saves: [time: number, text: string][] = [];
  let latest = '';
  const saveSoon = debouncedSave(async () => void saves.push([Date.now(), latest]));
  function save(text: string) {
    latest = text;
    saveSoon();
  }
  return { saves, save, flush: saveSoon.flush };
}

test('twenty seconds of edits are saved at the start, after 15 seconds and a second after the last', () => {
  const { saves, save } = recorder();
  for (let time = 0; time <= 20_000; time += 500) {
    save(`edit at ${time}`);
    vi.advanceTimersByTime(500);
  }
  vi.advanceTimersByTime(60_000);
  expect(saves.map(([time]) => time)).toEqual([0, 15_000, 21_000]);
  expect(saves.at(-1)![1]).toBe('edit at 20000');
});

test('a flush sends what is waiting, once', async () => {
  const { saves, save, flush } = recorder();
  save('first');
  save('second');
  await flush();
  await flush();
  vi.advanceTimersByTime(60_000);
  expect(saves).toEqual([
    [0, 'first'],
    [0, 'second'],
  ]);
});
