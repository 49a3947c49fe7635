import { Command } from 'commander';

export function serveCommand(): Command {
  return new Command('serve')
    .description('serve the web app and its API')
    .addHelpText(
      'after',
      '\nHOST, PORT, DATA_DIR and the other settings are environment variables: see docs/server.md.',
    )
    .action(async () => {
      const { runServer } = await import('./runServer');
      // These lie beside the bundle's entry, which this module is part of; a lazy chunk is a folder deeper.
      const here = import.meta.url;
      await runServer({
        webRoot: new URL('../web', here),
        worker: (name) => new URL(`./${name}.js`, here),
      });
    });
}
