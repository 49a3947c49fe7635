import pRetry from 'p-retry';

/** After the server has failed to answer. The pauses between them are 1, 2, 4 and 8 s. */
export const MOST_RETRIES = 4;

export const isNetworkFailure = (error: Error): boolean => error.name === 'FetchError';

export interface Wish<Result> {
  run(): Promise<Result>;
  /** What it is about, such as a graph of a file, and at which moment. The same again is not run again. */
  about?: { subject: string; moment: string };
}

export interface Outcome<Result> {
  /** Of the last wish that was met. Never its `run`, which may hold the outcome before, and so every earlier result. */
  about?: Wish<Result>['about'];
  result?: Result;
  error?: Error;
  /** How often in a row the server has not answered. */
  retries: number;
}

function isSame(one: Wish<unknown>, other: Wish<unknown> | undefined): boolean {
  if (!one.about || !other?.about) return one === other;
  return one.about.subject === other.about.subject && one.about.moment === other.about.moment;
}

/**
 * Meets one wish at a time, and of those made meanwhile only the newest, so that slow work skips frames rather than
 * falling behind.
 */
export class NewestWins<Result> {
  outcome: Outcome<Result> = { retries: 0 };
  private wanted: Wish<Result> | null = null;
  private met?: Wish<Result>;
  private isBusy = false;
  private readonly listeners = new Set<() => void>();

  subscribe = (listener: () => void): (() => void) => {
    this.listeners.add(listener);
    return () => this.listeners.delete(listener);
  };

  /** Null withdraws the wish that waits. */
  want(wish: Wish<Result> | null): void {
    this.wanted = wish;
    if (!this.isBusy) void this.drain();
  }

  /** Forgets the outcome, and meets the newest wish again. */
  retry = (): void => {
    this.met = undefined;
    this.publish({ retries: 0 });
    this.want(this.wanted);
  };

  private publish(outcome: Outcome<Result>): void {
    this.outcome = outcome;
    for (const listener of this.listeners) listener();
  }

  private settle(wish: Wish<Result>, answer: Pick<Outcome<Result>, 'result' | 'error'>): void {
    this.met = wish;
    this.publish({ about: wish.about, ...answer, retries: 0 });
  }

  private async drain(): Promise<void> {
    this.isBusy = true;
    while (this.wanted && !isSame(this.wanted, this.met))
      await pRetry((attempt) => this.meet(attempt), { retries: MOST_RETRIES });
    this.isBusy = false;
  }

  /** Rejects only to be tried again, and then takes whichever wish is the newest. */
  private async meet(attempt: number): Promise<void> {
    const wish = this.wanted;
    if (!wish) return this.publish({ ...this.outcome, retries: 0 });
    try {
      this.settle(wish, { result: await wish.run() });
    } catch (error) {
      if (attempt > MOST_RETRIES || !isNetworkFailure(error as Error))
        return this.settle(wish, { error: error as Error });
      this.publish({ ...this.outcome, retries: attempt });
      throw error;
    }
  }
}

/** Several queues as one store, whose list of outcomes stays the same until one of them changes. */
export function watchAll<Result>(queues: readonly NewestWins<Result>[]): {
  subscribe(listener: () => void): () => void;
  outcomes(): Outcome<Result>[];
} {
  let last: Outcome<Result>[] = [];
  return {
    subscribe(listener) {
      const ends = queues.map((queue) => queue.subscribe(listener));
      return () => ends.forEach((end) => end());
    },
    outcomes() {
      if (queues.some(({ outcome }, i) => outcome !== last[i])) last = queues.map(({ outcome }) => outcome);
      return last;
    },
  };
}

/** An outcome as it bears on the newest wish. */
export interface Answer<Result> extends Omit<Outcome<Result>, 'about'> {
  /** The result is of an earlier moment, and the one asked for is on its way. */
  isBehind: boolean;
}

/** The result of an earlier moment may stand in while the next loads, but never that of another subject. */
export function answerTo<Result>(about: Wish<Result>['about'], outcome: Outcome<Result>): Answer<Result> {
  const { about: met, result, error, retries } = outcome;
  if (met?.subject !== about?.subject)
    return { result: undefined, error: undefined, retries, isBehind: false };
  return { result, error, retries, isBehind: result !== undefined && met?.moment !== about?.moment };
}
