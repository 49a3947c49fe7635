import { Migrator, type Migration } from 'kysely';
import * as platform from './migrations/001-platform';
import * as graphs from './migrations/002-graphs';
import * as simulations from './migrations/003-simulations';
import * as machines from './migrations/004-machines';
import * as mappingSearches from './migrations/005-mapping-searches';
import * as runNames from './migrations/006-run-names';
import * as fairShares from './migrations/007-fair-shares';
import * as checkpoints from './migrations/008-checkpoints';
import * as controllers from './migrations/009-controllers';
import * as scenarios from './migrations/010-scenarios';
import * as scans from './migrations/011-scans';
import type { Database } from './tables';

/** A released migration never changes; the next one amends it. */
const MIGRATIONS: Record<string, Migration> = {
  '001-platform': platform,
  '002-graphs': graphs,
  '003-simulations': simulations,
  '004-machines': machines,
  '005-mapping-searches': mappingSearches,
  '006-run-names': runNames,
  '007-fair-shares': fairShares,
  '008-checkpoints': checkpoints,
  '009-controllers': controllers,
  '010-scenarios': scenarios,
  '011-scans': scans,
};

export async function migrate(db: Database): Promise<void> {
  const migrator = new Migrator({ db, provider: { getMigrations: async () => MIGRATIONS } });
  const { error } = await migrator.migrateToLatest();
  const unknown = /previously executed migration (\S+) is missing/.exec(String(error));
  if (unknown) {
    throw new Error(`The data was written by a newer release (migration ${unknown[1]}). Upgrade Separatrix.`);
  }
  if (error) throw error;
}
