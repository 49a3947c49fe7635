import { fileURLToPath } from 'node:url';
import { Command } from 'commander';
import Fastify from 'fastify';
import { servePages } from '../api/pages';

export function serveCommand(): Command {
  return new Command('serve').description('serve the web app').action(async () => {
    const server = Fastify();
    await servePages(server, fileURLToPath(new URL('../web', import.meta.url)));
    const address = await server.listen({
      host: process.env.HOST ?? '127.0.0.1',
      port: Number(process.env.PORT ?? 8080),
    });
    console.log(`Separatrix is running at ${address}`);
  });
}
