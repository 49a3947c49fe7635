import type { z } from 'zod';

/** Who may call a route. From `reader` on, the path names a workspace, and its API keys have their makers' roles. */
export const ACCESS = {
  anyone: 'Anyone.',
  user: 'A logged-in user. API keys are refused, since a key works in its workspace only.',
  userOrKey: 'A logged-in user or an API key.',
  reader: 'Any member of the workspace, or anyone at all if it is public.',
  member: 'Any member of the workspace.',
  editor: 'The owner or an editor of the workspace.',
  owner: 'The owner of the workspace.',
} as const;
export type Access = keyof typeof ACCESS;

export type Method = 'GET' | 'POST' | 'PUT' | 'PATCH' | 'DELETE';
export type Route = `${Method} /${string}`;

/** One contract gives the client's types, the server's checks and access rule, and the OpenAPI entry. */
export interface Contract {
  route: Route;
  /** Further routes that do the same. Hyphens for underscores and a missing last slash need none. */
  aliases?: readonly Route[];
  summary: string;
  access: Access;
  /** It decides who has access, or deletes a workspace. If a key could, revoking a leaked one would not be enough. */
  refusesKeys?: true;
  query?: z.ZodObject;
  body?: z.ZodType;
  bodyBytes?: number;
  /** The handler gets the body's bytes, for a worker to parse and check. */
  unparsed?: true;
  /** A multipart body, which the handler streams: the name of its file part, and its other fields. */
  form?: { file: string; fields: z.ZodObject };
  status: 200 | 201 | 204;
  reply?: z.ZodType;
  /** The reply is a file's bytes, and honours Range. */
  download?: true;
}

export function contract<const C extends Contract>(definition: C): C {
  return definition;
}

type ParamNames<Path> = Path extends `${string}:${infer Name}/${infer Rest}`
  ? Name | ParamNames<Rest>
  : never;
export type ParamsOf<C extends Contract> = Record<ParamNames<C['route']>, string>;
export type ReplyOf<C extends Contract> = C extends { reply: z.ZodType } ? z.output<C['reply']> : void;

export function splitRoute(route: Route): { method: Method; path: string } {
  const [method, path] = route.split(' ');
  return { method: method as Method, path };
}

/** Every route under which a contract is served. */
export function spellings({ route, aliases = [] }: Contract): Route[] {
  const routes = [route, ...aliases].flatMap((each) => [each, each.replaceAll('_', '-') as Route]);
  return [...new Set(routes)];
}
