import type { FastifyBaseLogger } from 'fastify';
import type { Unavailable } from '../store/failures';

/** During an outage every request and every poll fails alike. */
const QUIET_MS = 10_000;
let quietUntil = 0;

export function logOutage(log: Pick<FastifyBaseLogger, 'error'>, error: Unavailable): void {
  if (Date.now() < quietUntil) return;
  quietUntil = Date.now() + QUIET_MS;
  log.error({ err: error }, 'The data cannot be reached');
}
