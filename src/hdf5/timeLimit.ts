/** Says whether fewer than `ms` have passed since it was made. */
export function timeLimit(ms: number): () => boolean {
  const end = performance.now() + ms;
  return () => performance.now() < end;
}
