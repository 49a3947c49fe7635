// What an operator's tools ask of any process: whether it lives, whether it can work, and its figures.
import { createHash, timingSafeEqual } from 'node:crypto';
import type { FastifyInstance, FastifyRequest } from 'fastify';
import { refusal } from '../contracts/errors';
import { ping } from '../store/census';
import type { Context } from './context';
import { Metrics } from './metrics';
import type { Settings } from './settings';

export const MONITORING_ROUTES = ['/healthz', '/readyz', '/metrics'];
const LOOPBACK = /^(::1|(::ffff:)?127\.[\d.]+)$/;

const digest = (text: string): Buffer => createHash('sha256').update(text).digest();

/** Behind a proxy every caller seems local, so there only the token counts. */
function maySeeMetrics(
  { headers, socket }: FastifyRequest,
  { METRICS_TOKEN, PUBLIC_URL, TRUST_PROXY }: Settings,
): boolean {
  if (METRICS_TOKEN)
    return timingSafeEqual(digest(headers.authorization ?? ''), digest(`Bearer ${METRICS_TOKEN}`));
  const isProxied = PUBLIC_URL ?? TRUST_PROXY ?? headers['x-forwarded-for'] ?? headers.forwarded;
  return !isProxied && LOOPBACK.test(socket.remoteAddress ?? '');
}

/** Call it on the root of a server, so that it sees every request. */
export function serveMonitoring(
  server: FastifyInstance,
  { settings, store, version }: Pick<Context, 'settings' | 'store' | 'version'>,
): void {
  const metrics = new Metrics(store, version);
  server.addHook('onResponse', (request, reply, done) => {
    // The route's pattern, not the address: that can hold a token, and has no end of values.
    const labels = {
      method: request.method,
      route: request.routeOptions.url ?? 'none',
      status: reply.statusCode,
    };
    metrics.requests.observe(labels, reply.elapsedTime / 1000);
    request.log.info({ ...labels, ms: Math.round(reply.elapsedTime), ip: request.ip }, 'Answered');
    done();
  });

  void server.register(async (scope) => {
    scope.addHook('onRequest', async (_request, reply) => void reply.header('cache-control', 'no-store'));
    scope.get('/healthz', async () => ({ status: 'ok' }));
    scope.get('/readyz', async (request) => {
      await Promise.all([ping(store.db), store.blobs.ping()]).catch((error: unknown) => {
        request.log.warn({ err: error }, 'Not ready');
        throw refusal(503, 'not_ready', 'The database or the file store does not answer.');
      });
      return { status: 'ok' };
    });
    scope.get('/metrics', async (request, reply) => {
      if (!maySeeMetrics(request, settings)) {
        throw refusal(403, 'permission_denied', 'Set METRICS_TOKEN, and send it as a bearer token.');
      }
      return reply.type(metrics.contentType).send(await metrics.text());
    });
  });
}
