import { Command, InvalidArgumentError, Option } from 'commander';
import type { ScanOptions } from './options';
import { withInputOptions } from './run';
import { splitAtEquals } from './settings';

const MORE_HELP = `
The input file may also be a scenario, or a scan as the page exports it.

Values of --vary:
  A,B,C           these values
  FROM:TO:COUNT   even steps, with both ends
  FROM:TO         sampled between these
  MEAN~SIGMA      sampled from a normal distribution
A key that ends in * is multiplied by the value. Quote it, for the shell.

Examples:
  separatrix scan --twin d3d2024 --vary ech1=0:6:7 --vary ne_avg=2,3,4 -o scan.csv
  separatrix scan --twin iter --preset burning-plasma --samples 256 -o scan.h5 \\
    --vary separatrix.plasma.confinementFactor=1~0.1 --vary 'zeff_axis*=0.9:1.2'

With -o, a scan that is interrupted goes on when the same command is given again.
Runs that fail are results, so the exit status is 0 once all have been tried.`;

const wholeNumber =
  (least: number, most: number) =>
  (text: string): number => {
    if (/^\d+$/.test(text) && Number(text) >= least && Number(text) <= most) return Number(text);
    throw new InvalidArgumentError(
      `Give a whole number${most < Infinity ? ` from ${least} to ${most}` : ''}.`,
    );
  };

export function scanCommand(): Command {
  return withInputOptions(new Command('scan'))
    .description('run an input or a scenario many times, with some of its numbers varied')
    .option(
      '--vary <key=values>',
      'what to vary; it may be repeated',
      (text, all: ScanOptions['vary'] = []) => [...all, splitAtEquals(text)],
    )
    .option('--samples <count>', 'for each point of the grid (default: 128)', wholeNumber(0, Infinity))
    .addOption(
      new Option('--method <name>', 'how to sample (default: sobol)').choices(['sobol', 'latin', 'random']),
    )
    .option('--seed <number>', 'of the samples (default: 0)', wholeNumber(0, Infinity))
    .option('--traces <names>', 'results to keep over time, with commas between', (text) =>
      text.split(',').flatMap((name) => name.trim() || []),
    )
    .option('--workers <count>', 'threads that solve (default: one for each core)', wholeNumber(1, 256))
    .option('-o, --output <file>', 'write the results here, as .csv or .h5')
    .option('--json', 'print {runs: [{values, status, reason, final}]} as JSON')
    .addHelpText('after', MORE_HELP)
    .action(async (inputPath: string | undefined, options: ScanOptions) => {
      const { runScan } = await import('./runScan');
      await runScan(inputPath, options, new URL('./scanner.js', import.meta.url));
    });
}
