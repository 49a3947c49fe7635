import { maxHeaderSize } from 'node:http';
import fastifyCookie from '@fastify/cookie';
import fastifyMultipart from '@fastify/multipart';
import Fastify, { LogController, type FastifyBaseLogger, type FastifyInstance } from 'fastify';
import { refusal } from '../model/api/errors';
import { readOpenApi } from '../model/api/site';
import { LIMITS } from '../model/limits';
import { MINUTE } from '../store/time';
import type { Context } from './context';
import { sendError } from './errors';
import { createLog } from './log';
import { smtpMailer } from './mailer';
import { serveMonitoring } from './monitoring';
import { openApiDocument } from './openApi';
import { publicOrigin, refuseForeignWrite } from './origin';
import { servePages } from './pages';
import { serveAccounts } from './routes/accounts';
import { serveCollaborators } from './routes/collaborators';
import { serveFiles } from './routes/files';
import { serveKeys } from './routes/keys';
import { serveMe } from './routes/me';
import { serveGraphs } from './routes/graphs';
import { serveSimulations } from './routes/simulations';
import { serveMachines } from './routes/machines';
import { serveSite } from './routes/site';
import { serveSuites } from './routes/suites';
import { serveWorkspaces } from './routes/workspaces';
import { securityHeaders } from './securityHeaders';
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
    ...runnerRoutes,
  ]) {
    serveRoutes(serve, context);
  }
  let document: Record<string, unknown> | undefined;
  serve(readOpenApi, async () => (document ??= openApiDocument(served, version)));
}

/** The API and the pages, ready to listen. Routes that compute are the runner's, and are passed in. */
export function createServer(context: Context, runnerRoutes: Routes[] = []): FastifyInstance {
  const { settings } = context;
  const server = Fastify({
    loggerInstance: createLog(settings, context.version) as FastifyBaseLogger,
    logController: new LogController({ disableRequestLogging: true }),
    bodyLimit: LIMITS.bodyBytes,
    // An id of any length is simply not found.
    routerOptions: { ignoreTrailingSlash: true, maxParamLength: maxHeaderSize },
    trustProxy: settings.TRUST_PROXY,
    // An upload may take hours, but not fall silent for this long.
    connectionTimeout: 10 * MINUTE,
    frameworkErrors: sendError,
  });
  const headers = securityHeaders(settings);
  server.addHook('onRequest', async (request, reply) => {
    reply.headers(headers);
    refuseForeignWrite(request, settings);
  });
  server.setErrorHandler(sendError);
  server.setNotFoundHandler((request) => {
    throw refusal(404, 'not_found', `There is no route ${request.method} ${request.url.split('?')[0]}.`);
  });
  serveMonitoring(server, context);
  void server.register(async (scope) => serveApi(scope, context, runnerRoutes));
  void server.register(async (scope) => servePages(scope, context));
  return server;
}
