import { Command, InvalidArgumentError } from 'commander';
import type { LineariseOptions } from './options';
import { withInputOptions } from './run';

function parseTime(text: string): number {
  if (!(text.trim() !== '' && Number(text) >= 0)) throw new InvalidArgumentError('Give seconds from 0 on.');
  return Number(text);
}

export function lineariseCommand(): Command {
  return withInputOptions(new Command('linearise').alias('linearize'))
    .description("write a run's state-space model at one time, as JSON or for MATLAB")
    .option('--time <seconds>', 'the time in the run, to the nearest step', parseTime, 0)
    .requiredOption('-o, --output <file>', 'where to write it: a name that ends in .mat, or else JSON')
    .action(async (inputPath: string | undefined, options: LineariseOptions) => {
      const { writeLinearModel } = await import('./writeLinearModel');
      await writeLinearModel(inputPath, options);
    });
}
