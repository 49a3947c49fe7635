import type { z } from 'zod';
import { splitRoute, type Contract, type ParamsOf, type ReplyOf } from '../../contracts/contract';
import { ApiError, ErrorBody, refusal } from '../../contracts/errors';
import { savePreferences } from '../../contracts/me';
import { reportError } from '../../contracts/site';
import { parseJson } from '../../model/text/json';
import { announceChange, pageUserHeaders } from './otherTabs';

/** Other tabs need not hear of these: preferences are shared in a way of their own. */
const UNANNOUNCED = [savePreferences, reportError].map(({ route }) => splitRoute(route).path);

type Place<C extends Contract> = (keyof ParamsOf<C> extends never ? unknown : { params: ParamsOf<C> }) &
  (C extends { query: z.ZodType } ? { query: z.input<C['query']> } : unknown);

export type CallOptions<C extends Contract> = Place<C> &
  (C extends { body: z.ZodType } ? { body: z.input<C['body']> } : unknown) &
  Pick<RequestInit, 'signal' | 'keepalive'>;

export function addressOf<C extends Contract>(contract: C, place: Place<C>): string {
  const { params = {}, query = {} } = place as Partial<Record<'params' | 'query', Record<string, unknown>>>;
  function required(name: string, value: unknown): string {
    if (value !== undefined && value !== null) return String(value);
    throw new Error(`Required parameter "${name}" is missing in the call to ${contract.route}`);
  }
  const { path } = splitRoute(contract.route);
  const filled = path.replace(/:(\w+)/g, (_, name: string) =>
    encodeURIComponent(required(name, params[name])),
  );
  const search = new URLSearchParams();
  for (const [name, schema] of Object.entries(contract.query?.shape ?? {})) {
    const mayBeOmitted = schema.safeParse(undefined).success;
    if (!mayBeOmitted || query[name] !== undefined) search.set(name, required(name, query[name]));
  }
  return search.size > 0 ? `${filled}?${search}` : filled;
}

export function unreachable(): Error {
  return new Error('The server cannot be reached. Check your connection and try again.');
}

/** The body of a success. A failure is thrown, also when a proxy answered it in a form of its own. */
export function readAnswer(status: number, text: string): unknown {
  const body = parseJson(text);
  if (status < 400) return body;
  const known = ErrorBody.safeParse(body);
  throw known.success
    ? new ApiError(status, known.data)
    : refusal(status, 'unknown', `The server answered with status ${status}.`);
}

/** For a body or a reply that `call` must not parse. A failure is thrown. */
export async function request(
  address: string,
  init: RequestInit & { headers?: Record<string, string> } = {},
): Promise<Response> {
  const headers = { ...pageUserHeaders(), ...init.headers };
  const response = await fetch(address, { ...init, headers }).catch((error: unknown) => {
    throw init.signal?.aborted ? error : unreachable();
  });
  if (!response.ok) readAnswer(response.status, await response.text());
  if ((init.method ?? 'GET') !== 'GET' && !UNANNOUNCED.includes(address)) announceChange();
  return response;
}

export async function call<C extends Contract>(contract: C, options: CallOptions<C>): Promise<ReplyOf<C>> {
  const { body, signal, keepalive } = options as { body?: unknown } & Pick<
    RequestInit,
    'signal' | 'keepalive'
  >;
  const response = await request(addressOf(contract, options), {
    method: splitRoute(contract.route).method,
    signal,
    keepalive,
    ...(body !== undefined && {
      headers: { 'content-type': 'application/json' },
      body: JSON.stringify(body),
    }),
  });
  return readAnswer(response.status, await response.text()) as ReplyOf<C>;
}

export function hasStatus(error: unknown, ...statuses: number[]): boolean {
  return error instanceof ApiError && statuses.includes(error.status);
}

export function hasCode(error: unknown, code: string): boolean {
  return error instanceof ApiError && error.code === code;
}
