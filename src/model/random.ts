/** Uniform on [−1, 1], by the generator of Park and Miller. */
export function seededRandom(seed: number): () => number {
  let state = (seed * 48271 + 11) % 2147483647;
  const next = (): number => ((state = (state * 48271) % 2147483647) / 2147483647) * 2 - 1;
  next();
  return next;
}

/** With a variance of 1. Twelve uniform numbers need no function that differs from host to host. */
export function normalNumbers(seed: number): () => number {
  const uniform = seededRandom(seed);
  return () => Array.from({ length: 12 }, uniform).reduce((sum, each) => sum + each) / 2;
}
