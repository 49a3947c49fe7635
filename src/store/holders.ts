// Processes that share a database note in it what each of them holds.
import { randomUUID } from 'node:crypto';
import { hostname } from 'node:os';

export const THIS_PROCESS = [hostname(), process.pid, randomUUID()].join(' ');

/** A death on this machine shows at once, while one elsewhere shows only when a lease runs out. */
export function diedOnThisMachine(holder: string): boolean {
  const [host, pid] = holder.split(' ');
  if (holder.startsWith(THIS_PROCESS) || host !== hostname()) return false;
  // In a container the server has the same process id after every restart.
  if (Number(pid) === process.pid) return true;
  try {
    process.kill(Number(pid), 0);
    return false;
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === 'ESRCH';
  }
}
