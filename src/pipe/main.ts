// The child process of the Python package. It answers one message at a time, and ends with its parent.
import { fromBundle, toBundle } from '../solver/bundle';
import { nextTask } from '../solver/nextTask';
import { Kind, receive, send, sendInPlace } from './channel';
import { jobCalls } from './jobs';
import { release, runCalls, stepRuns } from './liveRuns';
import { problemOf } from './problem';

/** During a long call nothing is read, so only a failed write shows that the parent has died. */
const HEARTBEAT_MS = 250;

interface Call {
  name: string;
  options: never;
  /** Handles that Python has let go of since the last call. */
  released: number[];
}

const report = (progress: object): void => send(Kind.progress, toBundle(progress));
// The scanner lies beside this file. Its name is a variable, or the bundler would take it for an asset.
const here = import.meta.url;
const calls: Record<string, (options: never) => unknown> = {
  ...runCalls,
  ...jobCalls(new URL('./scanner.js', here), report),
};

async function answer(body: Uint8Array): Promise<void> {
  const heartbeat = setInterval(report, HEARTBEAT_MS, {});
  try {
    const { name, options, released } = fromBundle<Call>(body);
    release(released);
    // Only between tasks can the memory of released runs be taken back.
    if (released.length > 0) await nextTask();
    send(Kind.call, toBundle({ value: (await calls[name](options)) ?? null }));
  } catch (error) {
    send(Kind.error, toBundle(problemOf(error)));
  } finally {
    clearInterval(heartbeat);
  }
}

for (;;) {
  const { kind, body } = receive();
  if (kind === Kind.step) sendInPlace(kind, stepRuns(body));
  else if (kind === Kind.echo) send(kind, body);
  else await answer(body);
}
