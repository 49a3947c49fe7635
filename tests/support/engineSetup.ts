import { withoutEngines } from '../../scripts/engines.js';
import { startPostgres, startSeaweed } from './engineServers';

/** Vitest calls this once. Its workers inherit the addresses, which `engines.ts` reads. */
export async function setup() {
  if (withoutEngines) return console.warn(`Skipping the tests on PostgreSQL and S3: each ${withoutEngines}.`);
  const [postgres, seaweed] = [startPostgres(), startSeaweed()];
  const stop = async () =>
    void (await Promise.allSettled([postgres, seaweed].map(async (server) => (await server).stop())));
  try {
    const [{ url }, { bucket }] = await Promise.all([postgres, seaweed]);
    process.env.TEST_ENGINES = JSON.stringify({ url, bucket });
  } catch (error) {
    await stop();
    throw error;
  }
  return stop;
}
