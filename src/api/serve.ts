import type { Readable } from 'node:stream';
import type { FastifyInstance, FastifyReply, FastifyRequest } from 'fastify';
import type { z } from 'zod';
import type { User } from '../contracts/auth';
import { spellings, splitRoute, type Contract, type ParamsOf, type ReplyOf } from '../contracts/contract';
import { invalid, validate } from '../contracts/errors';
import { LIMITS } from '../model/platform/limits';
import type { Database } from '../store/tables';
import { admit } from './access';
import { BodyRoom } from './bodyRoom';
import type { Context } from './context';

export interface Call<C extends Contract> {
  user: C['access'] extends 'anyone' | 'reader' ? User | undefined : User;
  keyWorkspaceId?: string;
  params: ParamsOf<C>;
  query: C extends { query: z.ZodType } ? z.output<C['query']> : undefined;
  body: C extends { unparsed: true }
    ? Uint8Array
    : C extends { body: z.ZodType }
      ? z.output<C['body']>
      : undefined;
  request: FastifyRequest;
  reply: FastifyReply;
}

/** A reply that is JSON already, because it is too large or too frequent to be checked and written here. */
export class Serialised {
  constructor(readonly json: string | Readable) {}
}

type Result<C extends Contract> = C extends { download: true }
  ? NodeJS.ReadableStream | undefined
  : ReplyOf<C> | Serialised;
export type Serve = <C extends Contract>(contract: C, handle: (call: Call<C>) => Promise<Result<C>>) => void;
export type Routes = (serve: Serve, context: Context) => void;

declare module 'fastify' {
  interface FastifyContextConfig {
    unparsed?: true;
  }
}

const SLIGHT_BODY_BYTES = 16_384;
/** Four of the largest. */
const LARGE_BODIES_BYTES = 512 * 2 ** 20;
const ROOM_WAIT_MS = 30_000;

/** Clients write both `page_size` and `pageSize`, and some send an empty value for one that they omit. */
function normaliseQuery(query: unknown): Record<string, unknown> {
  const given = Object.entries(query as object).filter(([, value]) => value !== '');
  const snakeCase = (name: string): string => name.replace(/[A-Z]/g, (letter) => `_${letter.toLowerCase()}`);
  return Object.fromEntries(given.map(([name, value]) => [snakeCase(name), value]));
}

function readBody({ body: schema, unparsed }: Contract, given: unknown): unknown {
  if (unparsed) return given ?? new Uint8Array();
  if (!schema) return undefined;
  const body = given === undefined ? {} : given;
  if (schema.type === 'array') return validate(schema, body);
  if (typeof body !== 'object' || body === null || Array.isArray(body)) {
    throw invalid(null, 'The request body must be a JSON object.');
  }
  return validate(schema, body);
}

/** What a body will take in memory. One that is announced as too large is refused unread. */
function bodyBytes({ headers }: FastifyRequest, limit: number): number {
  const announced = headers['transfer-encoding'] ? limit : Number(headers['content-length'] ?? 0);
  return announced > limit ? 0 : announced;
}

/** Returns the one way to add an API route, and the contracts that have been served through it. */
export function contractServer(server: FastifyInstance, db: Database): { serve: Serve; served: Contract[] } {
  const served: Contract[] = [];
  const room = new BodyRoom(LARGE_BODIES_BYTES, ROOM_WAIT_MS);
  const handling = new WeakMap<FastifyRequest, Promise<unknown>>();

  async function waitForRoom(request: FastifyRequest, reply: FastifyReply, bytes: number): Promise<void> {
    const closed = new AbortController();
    if (request.raw.destroyed) closed.abort();
    const closing = new Promise((resolve) => reply.raw.once('close', resolve)).then(() => closed.abort());
    const leave = await room.take(bytes, closed.signal);
    // A handler keeps the body even if its caller hangs up.
    void closing.then(() => handling.get(request)).then(leave, leave);
  }

  const serve: Serve = (contract, handle) => {
    served.push(contract);
    for (const route of spellings(contract)) {
      const { method, path } = splitRoute(route);
      server.route({
        method,
        url: path,
        bodyLimit: contract.bodyBytes,
        config: { unparsed: contract.unparsed },
        async onRequest(request, reply) {
          // A caller without access is refused before their body is read, unless that costs less than asking twice.
          const isSlight =
            contract.unparsed && Number(request.headers['content-length']) <= SLIGHT_BODY_BYTES;
          if (method !== 'GET' && !isSlight) await admit(db, request, contract);
          const bytes = bodyBytes(request, contract.bodyBytes ?? 0);
          if (bytes > LIMITS.bodyBytes) await waitForRoom(request, reply, bytes);
        },
        async handler(request, reply) {
          // A body can take long to arrive, so only the access that the caller has now counts.
          const caller = await admit(db, request, contract);
          reply.code(contract.status).header('cache-control', 'no-store');
          const work = handle({
            ...caller,
            params: request.params,
            query: contract.query && validate(contract.query, normaliseQuery(request.query)),
            body: readBody(contract, request.body),
            request,
            reply,
          } as Call<typeof contract>);
          handling.set(request, work);
          const result = await work;
          if (result instanceof Serialised) return reply.type('application/json').send(result.json);
          // Parsing drops whatever the contract does not name, such as a hash in a database row.
          return reply.send(contract.reply ? contract.reply.parse(result) : result);
        },
      });
    }
  };
  return { serve, served };
}
