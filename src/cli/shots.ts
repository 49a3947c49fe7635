import { Command, InvalidArgumentError, Option } from 'commander';
import type { ImportOptions, ReconstructOptions } from './options';

function parseSeconds(text: string): number {
  if (text.trim() !== '' && Math.abs(Number(text)) < 1e5) return Number(text);
  throw new InvalidArgumentError('Give seconds, such as 0.05.');
}

function parseDuration(text: string): number {
  if (parseSeconds(text) >= 1e-5) return Number(text);
  throw new InvalidArgumentError('Give a length of at least 1e-5 s.');
}

const onMachine = (name: string): Command =>
  new Command(name)
    .option('--twin <key>', 'a built-in machine')
    .option('--machine <file>', 'a machine file')
    .option('--json', 'print the result as JSON');

export function importCommand(): Command {
  return onMachine('import')
    .description('make an input that starts from an equilibrium and holds it')
    .argument('<file>', 'a G-EQDSK, IMAS or OMAS file, or the output file of a run')
    .option(
      '--time <seconds>',
      'of a file with several equilibria, the nearest is taken; by default the first',
      parseSeconds,
    )
    .option('--duration <seconds>', 'the length of the run; 0.2 by default', parseDuration)
    .addOption(
      new Option('--as-machine', "write an IMAS or OMAS file's machine, in place of an input").conflicts([
        'twin',
        'machine',
        'time',
        'duration',
        'json',
      ]),
    )
    .requiredOption('-o, --output <file>', 'where to write the input')
    .action(async (path: string, options: ImportOptions) => {
      const { importMachine, runImport } = await import('./runImport');
      await (options.asMachine ? importMachine : runImport)(
        path,
        options,
        new URL('./exporter.js', import.meta.url),
      );
    });
}

export function reconstructCommand(): Command {
  return onMachine('reconstruct')
    .description('find the equilibrium from magnetic signals, at one time or along a shot')
    .argument('<signals>', "a JSON file of one time's signals, or of a list of them")
    .option(
      '--without <names>',
      'loops, probes or coils whose measurements to leave out, with commas between',
      (text: string) => text.split(',').map((name) => name.trim()),
    )
    .option('--no-errors', 'leave out the error bars, which take most of the time')
    .option(
      '-o, --output <file>',
      'where to write the equilibria, as OMAS, or as IMAS netCDF if its name ends in .nc',
    )
    .action(async (path: string, options: ReconstructOptions) => {
      const { runReconstruct } = await import('./runReconstruct');
      await runReconstruct(path, options);
    });
}
