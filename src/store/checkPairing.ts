import { isMissingFile } from './failures';
import type { Store } from './store';
import { describePlaces, type StoreSettings } from './storeSettings';

const SAMPLES = 10;

/**
 * Throws when a shared database's blobs are not in this process's file store. It would otherwise fail the runs that
 * it takes, and keep uploads where no other process finds them.
 */
export async function checkPairing({ db, blobs }: Store, settings: StoreSettings): Promise<void> {
  if (!settings.DATABASE_URL) return;
  const known = [
    ...(await db.selectFrom('files').select('blob_key as key').limit(SAMPLES).execute()),
    ...(await db.selectFrom('simulations').select('job_key as key').limit(SAMPLES).execute()),
  ];
  if (known.length === 0) return;
  for (const { key } of known) {
    try {
      await (await blobs.read(key, { start: 0, end: 0 })).toArray();
      return;
    } catch (error) {
      if (!isMissingFile(error)) throw error;
    }
  }
  const { database, files } = describePlaces(settings);
  const advice = 'Give every process the same S3 settings, or the same shared DATA_DIR.';
  throw new Error(`The files that ${database} lists are not in ${files}. ${advice}`);
}
