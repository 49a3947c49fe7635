export interface Timing {
  work: string;
  oursMs: number;
  peer: string;
  peerMs: number;
}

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
