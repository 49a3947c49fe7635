import type { FastifyReply, FastifyRequest } from 'fastify';
import { ApiError, invalid, notFound, refusal } from '../contracts/errors';
import { formatBytes } from '../model/text/bytes';
import { isDiskFull, isParentGone, Unavailable } from '../store/failures';
import { errorPage, wantsPage } from './errorPage';
import { logOutage } from './logOutage';

export function diskFull(): ApiError {
  const advice = 'Delete files that you no longer need, or ask the administrator for more space.';
  return refusal(507, 'disk_full', `The server's disk is full, so nothing was saved. ${advice}`);
}

function explain(error: unknown, request: FastifyRequest): ApiError {
  if (error instanceof ApiError) return error;
  if (isDiskFull(error)) return diskFull();
  if (isParentGone(error)) return notFound('Workspace');
  if (error instanceof Unavailable) {
    logOutage(request.log, error);
    const detail = 'The server cannot reach its data at the moment. Try again shortly.';
    return refusal(503, 'unavailable', detail, { 'retry-after': '5' });
  }

  const {
    code,
    statusCode = 500,
    message,
  } = error as { code?: string; statusCode?: number; message: string };
  if (code === 'FST_ERR_CTP_BODY_TOO_LARGE') {
    return refusal(
      413,
      'too_large',
      `The request body is larger than ${formatBytes(request.routeOptions.bodyLimit)}.`,
    );
  }
  if (code === 'FST_ERR_CTP_INVALID_JSON_BODY')
    return invalid(null, 'The request body is not valid JSON.', 'parse_error');
  if (statusCode < 500) return refusal(statusCode, 'bad_request', message);

  // The route's pattern, not the address: that can hold a token.
  request.log.error(
    { err: error, method: request.method, route: request.routeOptions.url },
    'A request failed',
  );
  return refusal(500, 'internal_error', 'The server failed to answer. Its log has the cause.');
}

/** Every failure leaves as JSON of one shape, unless a person has opened its address in a browser. */
export function sendError(error: unknown, request: FastifyRequest, reply: FastifyReply): FastifyReply {
  const refused = explain(error, request);
  // Browsers read the reply only once they have sent everything, so what is left of a body is thrown away.
  request.raw.unpipe().resume();
  reply.removeHeader('connection').removeHeader('content-disposition');
  reply.code(refused.status).headers(refused.headers).header('cache-control', 'no-store');
  if (!wantsPage(request)) return reply.type('application/json').send(refused.body);
  return reply
    .type('text/html; charset=utf-8')
    .header(
      'content-security-policy',
      "default-src 'none'; style-src 'unsafe-inline'; frame-ancestors 'self'",
    )
    .send(errorPage(refused, request));
}
