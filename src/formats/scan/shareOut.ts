/** Each solver has its next point in hand, so that it never waits for a busy caller. */
const AHEAD = 2;

/**
 * Gives each point to the next solver that is free, and each result to `take`. It rejects once any of those does.
 * To stop it, make them fail, as by ending their threads.
 */
export async function shareOut<Result>(
  indices: Iterable<number>,
  solvers: readonly ((index: number) => Promise<Result>)[],
  take: (result: Result) => void | Promise<void>,
): Promise<void> {
  const waiting = indices[Symbol.iterator]();
  let hasFailed = false;
  async function work(solve: (index: number) => Promise<Result>): Promise<void> {
    try {
      for (let next = waiting.next(); !next.done && !hasFailed; next = waiting.next())
        await take(await solve(next.value));
    } catch (error) {
      hasFailed = true;
      throw error;
    }
  }
  await Promise.all(Array.from({ length: AHEAD }, () => solvers.map(work)).flat());
}
