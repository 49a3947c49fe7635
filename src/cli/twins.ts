import { Command } from 'commander';
import type { TwinsOptions } from './options';

export function twinsCommand(): Command {
  return new Command('twins')
    .description('list the built-in machines and their presets, or describe one')
    .argument('[key]', 'a twin to describe, with its coils and sources')
    .option('--preset <name>', 'print this preset of the twin as an input file')
    .option('--json', 'print JSON')
    .addHelpText('after', '\nExample:\n  separatrix twins d3d2024 --preset feedback-off > input.json')
    .action(async (key: string | undefined, options: TwinsOptions) => {
      const { describeTwins } = await import('./describeTwins');
      console.log(await describeTwins(key, options));
    });
}
