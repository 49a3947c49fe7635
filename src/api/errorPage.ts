import { escape } from 'es-toolkit/string';
import type { FastifyRequest } from 'fastify';
import type { ApiError } from '../contracts/errors';

/** Browsers name HTML first when they open an address, and not when a page's script calls it. */
export function wantsPage({ method, headers }: FastifyRequest): boolean {
  return method === 'GET' && (headers.accept ?? '').startsWith('text/html');
}

function wording(error: ApiError, request: FastifyRequest): [title: string, text: string] {
  if (request.is404) return ['Page not found', 'There is nothing at this address. Check it for a typo.'];
  if (error.code === 'not_authenticated')
    return ['You are not logged in', 'Log in, and open this address again.'];
  if (error.status === 404)
    return [error.message, 'It may have been deleted, or you may not have access to it.'];
  return ['This could not be opened', error.message];
}

/** It needs none of the app's files, since their absence may be the failure. */
export function errorPage(error: ApiError, request: FastifyRequest): string {
  const [title, text] = wording(error, request).map((words) => escape(words));
  return `<!doctype html>
<html lang="en">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="light dark">
<title>${title} · Separatrix</title>
<main style="max-width: 28rem; margin: 20vh auto 0; padding: 1rem; font: 14px/1.5 system-ui, sans-serif; text-align: center">
<h1 style="font-size: 20px">${title}</h1>
<p>${text}</p>
<p><a href="/app">${error.code === 'not_authenticated' ? 'Log in' : 'Go to Separatrix'}</a></p>
</main>
</html>
`;
}
