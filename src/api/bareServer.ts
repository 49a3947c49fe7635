import { maxHeaderSize } from 'node:http';
import Fastify, { LogController, type FastifyBaseLogger, type FastifyInstance } from 'fastify';
import { refusal } from '../contracts/errors';
import { LIMITS } from '../model/platform/limits';
import { MINUTE } from '../store/time';
import type { Context } from './context';
import { sendError } from './errors';
import { serveMonitoring } from './monitoring';
import { refuseForeignWrite } from './origin';
import { securityHeaders } from './securityHeaders';

/** A server with only the routes for health and metrics. */
export function bareServer(
  context: Pick<Context, 'settings' | 'store' | 'version'>,
  log: FastifyBaseLogger,
): FastifyInstance {
  const { settings } = context;
  const server = Fastify({
    loggerInstance: log,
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
  return server;
}
