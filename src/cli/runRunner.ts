import { version } from '../../package.json';
import { bareServer } from '../api/bareServer';
import { createLog } from '../api/log';
import { readSettings } from '../api/settings';
import { QueueWorkers } from '../runner/queueWorkers';
import { requireDatabase } from './requireDatabase';
import { openHost, startService, whereDataIs } from './service';

export async function runRunner(worker: (name: string) => URL): Promise<void> {
  const settings = readSettings(process.env);
  if (settings.RUN_WORKERS === 0) throw new Error('RUN_WORKERS must be at least 1 for a runner.');
  requireDatabase(settings);
  const log = createLog(settings, version);
  const host = await openHost(settings, worker, log);
  const server = process.env.PORT?.trim() ? bareServer({ ...host, version }, log) : undefined;
  const address = await startService(host, new QueueWorkers(host), server);
  const monitoring = address ? `\nIts health and metrics are at ${address}` : '';
  console.log(
    `The runner takes queued runs, ${settings.RUN_WORKERS} at a time\n${whereDataIs(settings)}${monitoring}`,
  );
}
