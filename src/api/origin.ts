import type { FastifyInstance, FastifyRequest } from 'fastify';
import { refusal } from '../contracts/errors';
import type { Settings } from './settings';

/** Where people reach this server. Links in mail use it, never a request's Host header, which anyone can set. */
export function publicOrigin(server: FastifyInstance, settings: Settings): string {
  return settings.PUBLIC_URL ?? server.listeningOrigin;
}

/** An address that stands for every interface, such as 0.0.0.0 or ::, is none that a link could lead to. */
export function checkOriginForMail({ SMTP_URL, PUBLIC_URL, HOST }: Settings): void {
  if (!SMTP_URL || PUBLIC_URL || !/^[0.:]+$/.test(HOST)) return;
  throw new Error(
    `With HOST=${HOST}, links in mail would lead nowhere. Set PUBLIC_URL to the address at which people open this server.`,
  );
}

/** Browsers name the page's origin in every write. Scripts name none, and carry nobody's cookie by accident. */
export function refuseForeignWrite(request: FastifyRequest, settings: Settings): void {
  const { origin } = request.headers;
  if (['GET', 'HEAD', 'OPTIONS'].includes(request.method) || origin === undefined) return;
  if (origin === settings.PUBLIC_URL || origin === `${request.protocol}://${request.host}`) return;
  const advice = 'If that is this server behind a proxy, set PUBLIC_URL to it.';
  throw refusal(403, 'foreign_origin', `Changes from another origin (${origin}) are refused. ${advice}`);
}
