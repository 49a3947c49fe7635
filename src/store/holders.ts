// Processes that share a database note in it what each of them holds.
import { randomUUID } from 'node:crypto';
import { readFileSync, readlinkSync } from 'node:fs';
import { hostname } from 'node:os';

/** Those that can see each other's process ids. Containers and cloned machines often share a host name. */
function processSpace(): string {
  try {
    const boot = readFileSync('/proc/sys/kernel/random/boot_id', 'utf8').trim();
    return `${hostname()}/${boot}/${readlinkSync('/proc/self/ns/pid')}`;
  } catch {
    return hostname();
  }
}

const THIS_MACHINE = processSpace().replaceAll(' ', '_');

export const THIS_PROCESS = [THIS_MACHINE, process.pid, randomUUID()].join(' ');

/** A death on this machine shows at once, while one elsewhere shows only when a lease runs out. */
export function diedOnThisMachine(holder: string): boolean {
  const [machine, pid] = holder.split(' ');
  if (holder.startsWith(THIS_PROCESS) || machine !== THIS_MACHINE) return false;
  // In a container the server has the same process id after every restart.
  if (Number(pid) === process.pid) return true;
  try {
    process.kill(Number(pid), 0);
    return false;
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === 'ESRCH';
  }
}
