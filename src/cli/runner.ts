import { Command } from 'commander';

export function runnerCommand(): Command {
  return new Command('runner')
    .description("solve a server's queued runs on this machine")
    .addHelpText(
      'after',
      "\nIt takes the server's DATABASE_URL and S3 settings. With PORT it serves health and metrics. See docs/scaling.md.",
    )
    .action(async () => {
      const { runRunner } = await import('./runRunner');
      // The workers lie beside the bundle's entry, which this module is part of.
      const here = import.meta.url;
      await runRunner((name) => new URL(`./${name}.js`, here));
    });
}
