import { refusal } from '../contracts/errors';
import { countUse, type Rate } from '../store/rateCounters';
import type { Store } from '../store/store';
import { HOUR, MINUTE } from '../store/time';

/** The tight limit is per address and account, so a stranger cannot cheaply lock somebody out. */
export function passwordRates(ip: string, email: string): Rate[] {
  const windowMs = 15 * MINUTE;
  return [
    { key: `password ${ip} ${email}`, limit: 10, windowMs },
    { key: `password for ${email}`, limit: 100, windowMs },
    { key: `password from ${ip}`, limit: 300, windowMs },
  ];
}

export function registrationRates(ip: string): Rate[] {
  return [{ key: `registration from ${ip}`, limit: 500, windowMs: HOUR }];
}

export function mailRates(ip: string, email: string): Rate[] {
  return [
    { key: `mail to ${email}`, limit: 5, windowMs: HOUR },
    { key: `mail from ${ip}`, limit: 100, windowMs: HOUR },
  ];
}

export function errorReportRates(userId: string): Rate[] {
  return [{ key: `errors of ${userId}`, limit: 60, windowMs: HOUR }];
}

/** Counts one use of each rate, or throws 429 and counts none. It comes before the work, so a burst is held too. */
export async function spend(store: Store, rates: Rate[]): Promise<void> {
  await store.transaction(async (db) => {
    for (const rate of rates) {
      const seconds = await countUse(db, rate);
      if (seconds === undefined) continue;
      const detail = `Too many attempts. Try again in ${Math.ceil(seconds / 60)} min.`;
      throw refusal(429, 'throttled', detail, { 'retry-after': String(seconds) });
    }
  });
}
