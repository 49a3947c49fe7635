import { expect, test } from 'vitest';
import { ProgressBar } from './progress';

/** What a run of 100 steps, each of 100 ms on a made-up clock, writes. */
function written(terminal: { isTTY?: boolean; columns?: number }) {
  const writes: string[] = [];
  let clock = 0;
  const bar = new ProgressBar(100, { ...terminal, write: (text: any) => writes.push(text) > 0 }, () => clock);
  for (let step = 1; step <= 100; step++) {
    clock += 100;
    bar.update(step);
  }
  bar.clear();
  return writes;
}

test('a terminal gets one line that fills and is then cleared', () => {
  const writes = written({ isTTY: true, columns: 80 });
  expect(writes[49]).toBe(`\r\x1b[K${'█'.repeat(15)}${'░'.repeat(15)} 50% 50/100 steps, 5 s left`);
  expect(writes.at(-1)).toBe('\r\x1b[K');
});

test('the line never wraps', () => {
  for (const text of written({ isTTY: true, columns: 20 }))
    expect(text.replace('\r\x1b[K', '').length).toBeLessThan(20);
});

test('a log gets a few plain lines', () => {
  expect(written({})).toEqual(['50% 50/100 steps, 5 s left\n', '100% 100/100 steps, 0 s left\n']);
});
