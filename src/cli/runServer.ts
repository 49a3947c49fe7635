import { fileURLToPath } from 'node:url';
import { version } from '../../package.json';
import { createLog } from '../api/log';
import { checkOriginForMail } from '../api/origin';
import { createServer } from '../api/server';
import { readSettings } from '../api/settings';
import { graphDataRoutes } from '../runner/graphData';
import { Runner } from '../runner/runner';
import { scanRoutes } from '../runner/scanRoutes';
import { simulationRoutes } from '../runner/simulationRoutes';
import { openHost, startService, whereDataIs } from './service';

export async function runServer(built: { webRoot: URL; worker: (name: string) => URL }): Promise<void> {
  const settings = readSettings(process.env);
  checkOriginForMail(settings);
  const log = createLog(settings, version);
  const host = await openHost(settings, built.worker, log);
  const runner = new Runner(host);
  const server = createServer(
    { ...host, version, webRoot: fileURLToPath(built.webRoot) },
    [graphDataRoutes(built.worker('graphReader')), simulationRoutes(runner), scanRoutes(runner)],
    log,
  );
  const address = await startService(host, runner, server);
  console.log(`Separatrix is running at ${address}\n${whereDataIs(settings)}`);
}
