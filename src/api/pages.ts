import { join } from 'node:path';
import fastifyStatic from '@fastify/static';
import type { FastifyInstance } from 'fastify';
import type { Context } from './context';

/** The web app's router owns these addresses. Everything else at the root is the API's. */
export const PAGE_ROUTES = ['/', '/try', '/bench', '/help', '/help/*', '/app', '/app/*'];
/** regl compiles its draw commands with `Function`, so the worker that runs it is the one script that may. */
const RENDER_WORKER = /^\/assets\/render-[\w-]+\.js(\?|$)/;

function contentSecurityPolicy(extraScriptSources: string, notebookUrl: string | undefined): string {
  const notebook = notebookUrl && new URL(notebookUrl).origin;
  return [
    "default-src 'self'",
    `script-src 'self' 'wasm-unsafe-eval'${extraScriptSources}`,
    // Chakra writes its styles into the page.
    "style-src 'self' 'unsafe-inline'",
    "img-src 'self' blob: data:",
    "font-src 'self' data:",
    `connect-src 'self' blob: data:${notebook ? ` ${notebook}` : ''}`,
    `frame-src ${notebook ?? "'none'"}`,
    "frame-ancestors 'self'",
    "object-src 'none'",
    "base-uri 'none'",
    "form-action 'self'",
  ].join('; ');
}

export async function servePages(server: FastifyInstance, { webRoot, settings }: Context): Promise<void> {
  server.addHook('onRequest', async (request, reply) => {
    const extra = RENDER_WORKER.test(request.url) ? " 'unsafe-eval'" : '';
    reply.header('content-security-policy', contentSecurityPolicy(extra, settings.NOTEBOOK_URL));
  });
  // An asset's name holds a hash of its content.
  await server.register(fastifyStatic, {
    root: join(webRoot, 'assets'),
    prefix: '/assets/',
    maxAge: '1y',
    immutable: true,
    preCompressed: true,
  });
  for (const route of PAGE_ROUTES) {
    server.get(route, (_request, reply) =>
      reply.sendFile('index.html', webRoot, { maxAge: 0, immutable: false }),
    );
  }
}
