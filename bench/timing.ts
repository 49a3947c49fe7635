/** The CPU time that this process has used. */
export function cpuMs(): number {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1000;
}

export function cpuMsOf(work: () => void): number {
  const start = cpuMs();
  work();
  return cpuMs() - start;
}

/** Other load only ever adds time, so the fastest round is the truest. */
export async function fastest(measure: () => number | Promise<number>, rounds = 3): Promise<number> {
  const values: number[] = [];
  while (values.length < rounds) values.push(await measure());
  return Math.min(...values);
}
