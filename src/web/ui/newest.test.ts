import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { FetchError } from '../../graphs/data';
import { answerTo, NewestWins } from './newest';

beforeEach(() => void vi.useFakeTimers({ now: 0 }));
afterEach(() => void vi.useRealTimers());

function setUp(failure: () => Error | undefined = () => undefined) {
  const queue = new NewestWins<string>();
  const started: string[] = [];
  const want = (subject: string, moment: string) =>
    queue.want({
      about: { subject, moment },
      async run() {
        started.push(`${subject}${moment} at ${Date.now()}`);
        const error = failure();
        if (error) throw error;
        await new Promise((resolve) => setTimeout(resolve, 10));
        return subject + moment;
      },
    });
  const answer = (subject: string, moment: string) => answerTo({ subject, moment }, queue.outcome);
  return { queue, started, want, answer };
}

test('of the wishes made while one is met, only the newest is, and only once', async () => {
  const { started, want, answer } = setUp();
  for (const moment of '123') want('a', moment);
  await vi.advanceTimersByTimeAsync(10);
  expect(answer('a', '3')).toMatchObject({ result: 'a1', isBehind: true });
  await vi.runAllTimersAsync();
  want('a', '3');
  expect(started).toEqual(['a1 at 0', 'a3 at 10']);
  expect(answer('a', '3')).toMatchObject({ result: 'a3', isBehind: false });
});

test('the result of one subject never stands in for that of another', async () => {
  const { want, answer } = setUp();
  want('a', '1');
  await vi.runAllTimersAsync();
  want('b', '1');
  expect(answer('b', '1').result).toBeUndefined();
});

test('a server that does not answer is asked four more times, for the newest wish, and then on request', async () => {
  let failure: Error | undefined = new FetchError('No answer.');
  const { queue, started, want, answer } = setUp(() => failure);
  want('a', '1');
  await vi.advanceTimersByTimeAsync(1500);
  expect(answer('a', '1')).toMatchObject({ retries: 2, error: undefined });
  want('a', '2');
  await vi.runAllTimersAsync();
  expect(started).toEqual(['a1 at 0', 'a1 at 1000', 'a2 at 3000', 'a2 at 7000', 'a2 at 15000']);
  expect(answer('a', '2')).toMatchObject({ error: failure, retries: 0 });
  failure = undefined;
  queue.retry();
  await vi.runAllTimersAsync();
  expect(answer('a', '2')).toMatchObject({ result: 'a2', error: undefined });
});

test('other failures and withdrawn wishes are not tried again', async () => {
  const failures = [new TypeError('Damaged.'), new FetchError('No answer.')];
  const { queue, started, want, answer } = setUp(() => failures.shift());
  want('a', '1');
  await vi.runAllTimersAsync();
  expect(answer('a', '1').error?.message).toBe('Damaged.');
  want('a', '2');
  queue.want(null);
  await vi.runAllTimersAsync();
  expect([started.length, queue.outcome.retries]).toEqual([2, 0]);
});

test('results are let go, though each wish holds the outcome before it', async () => {
  vi.useRealTimers();
  setFlagsFromString('--expose-gc');
  const queue = new NewestWins<object>();
  const results: WeakRef<object>[] = [];
  for (let moment = 0; moment < 10; moment++) {
    const before = queue.outcome;
    queue.want({
      about: { subject: 'map', moment: `${moment}` },
      run: async () => ({ tries: before.retries }),
    });
    await vi.waitUntil(() => queue.outcome !== before, { interval: 1 });
    results.push(new WeakRef(queue.outcome.result!));
  }
  await new Promise((resume) => setTimeout(resume));
  runInNewContext('gc')();
  expect(results.slice(0, 5).filter((result) => result.deref())).toEqual([]);
  expect(results[9].deref()).toBe(queue.outcome.result);
});
