import fastifyStatic from '@fastify/static';
import type { FastifyInstance } from 'fastify';

/** Serves the built web app. Its router owns every page address, so each of those gets `index.html`. */
export async function servePages(server: FastifyInstance, root: string): Promise<void> {
  await server.register(fastifyStatic, { root });
  server.get('/try', (_request, reply) => reply.sendFile('index.html'));
}
