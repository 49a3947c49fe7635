import fastifyCookie from '@fastify/cookie';
import fastifyMultipart from '@fastify/multipart';
import type { FastifyBaseLogger, FastifyInstance } from 'fastify';
import { refusal } from '../contracts/errors';
import { readOpenApi } from '../contracts/site';
import { bareServer } from './bareServer';
import type { Context } from './context';
import { createLog } from './log';
import { smtpMailer } from './mailer';
import { openApiDocument } from './openApi';
import { publicOrigin } from './origin';
import { servePages } from './pages';
import { serveAccounts } from './routes/accounts';
import { serveCollaborators } from './routes/collaborators';
import { serveControllers } from './routes/controllers';
import { serveFiles } from './routes/files';
import { serveGraphs } from './routes/graphs';
import { serveKeys } from './routes/keys';
import { serveMachines } from './routes/machines';
import { serveMe } from './routes/me';
import { serveScans } from './routes/scans';
import { serveScenarios } from './routes/scenarios';
import { serveSimulations } from './routes/simulations';
import { serveSite } from './routes/site';
import { serveSuites } from './routes/suites';
import { serveWorkspaces } from './routes/workspaces';
import { contractServer, type Routes } from './serve';

/** MATLAB declares JSON on every call, also on those without a body. */
function acceptEmptyJson(server: FastifyInstance): void {
  const parse = server.getDefaultJsonParser('error', 'error');
  server.removeAllContentTypeParsers();
  server.addContentTypeParser<Buffer>('application/json', { parseAs: 'buffer' }, (request, bytes, done) => {
    if (request.routeOptions.config.unparsed) return done(null, bytes);
    const text = bytes.toString();
    if (text.trim() === '') done(null, undefined);
    else void parse(request, text, done);
  });
  server.addContentTypeParser<Buffer>('*', { parseAs: 'buffer' }, (_request, bytes, done) => {
    if (bytes.length === 0) done(null, undefined);
    else
      done(
        refusal(415, 'unsupported_media_type', 'Send the body as JSON, with Content-Type: application/json.'),
      );
  });
}

async function serveApi(server: FastifyInstance, context: Context, runnerRoutes: Routes[]): Promise<void> {
  const { settings, store, version } = context;
  acceptEmptyJson(server);
  await server.register(fastifyCookie);
  await server.register(fastifyMultipart);

  const { serve, served } = contractServer(server, store.db);
  const origin = (): string => publicOrigin(server, settings);
  const mailer = settings.SMTP_URL ? smtpMailer(settings.SMTP_URL, settings.MAIL_FROM, origin) : undefined;
  serveAccounts(serve, context, mailer);
  for (const serveRoutes of [
    serveSite,
    serveMe,
    serveWorkspaces,
    serveCollaborators,
    serveKeys,
    serveFiles,
    serveGraphs,
    serveSuites,
    serveSimulations,
    serveMachines,
    serveControllers,
    serveScenarios,
    serveScans,
    ...runnerRoutes,
  ]) {
    serveRoutes(serve, context);
  }
  let document: Record<string, unknown> | undefined;
  serve(readOpenApi, async () => (document ??= openApiDocument(served, version)));
}

/** The API and the pages, ready to listen. Routes that compute are the runner's, and are passed in. */
export function createServer(
  context: Context,
  runnerRoutes: Routes[] = [],
  log: FastifyBaseLogger = createLog(context.settings, context.version),
): FastifyInstance {
  const server = bareServer(context, log);
  void server.register(async (scope) => serveApi(scope, context, runnerRoutes));
  void server.register(async (scope) => servePages(scope, context));
  return server;
}
