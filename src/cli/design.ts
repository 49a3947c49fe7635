import { Command } from 'commander';
import type { DesignOptions } from './options';
import { setOption } from './settings';

export function designCommand(): Command {
  return new Command('design')
    .description('turn a scenario into an input whose coils and feedback achieve it')
    .argument('[scenario]', "a scenario's JSON file; leave it out with --starter")
    .option('--twin <key>', "a built-in machine, in place of the scenario's own")
    .option('--machine <file>', "a machine file, in place of the scenario's twin")
    .option('--qlknn <file>', "the published file of QLKNN's weights, for a scenario with that model")
    .addOption(setOption())
    .option('--starter', 'write a first scenario for the machine, and design nothing')
    .option('-o, --output <file>', 'where to write the input')
    .option('--json', 'print the result as JSON')
    .action(async (path: string | undefined, options: DesignOptions) => {
      const { runDesign } = await import('./runDesign');
      await runDesign(path, options);
    });
}
