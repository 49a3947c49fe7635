import { MINUTE } from '../store/time';

/** A fault that repeats must not flood the receiver. The log still has every one. */
const REPORTS_PER_MINUTE = 30;
const TIMEOUT_MS = 5000;

/** Returns a function that posts a line of the log to the address, as JSON, without waiting for it. */
export function errorReporter(
  address: string,
  release: string,
  onFailure: (reason: string) => void,
): (entry: object) => void {
  let windowEnd = 0;
  let sent = 0;
  return (entry) => {
    if (Date.now() >= windowEnd) [windowEnd, sent] = [Date.now() + MINUTE, 0];
    if (sent++ >= REPORTS_PER_MINUTE) return;
    fetch(address, {
      method: 'POST',
      headers: { 'content-type': 'application/json' },
      body: JSON.stringify({ service: 'separatrix', release, ...entry }),
      redirect: 'error',
      signal: AbortSignal.timeout(TIMEOUT_MS),
    }).then(
      async (response) => {
        await response.body?.cancel();
        if (!response.ok) onFailure(`status ${response.status}`);
      },
      (error: Error) => onFailure(error.name === 'TimeoutError' ? 'no answer' : 'no connection'),
    );
  };
}
