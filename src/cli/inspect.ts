import { Command, InvalidArgumentError } from 'commander';
import type { InspectOptions } from './options';

const DEFAULT_TIMEOUT_S = 20;
const MAX_TIMEOUT_S = 86_400;

const MORE_HELP = `
Examples:
  separatrix inspect shot.h5
  separatrix inspect shot.h5 --dataset /psi --frame 10 --at 32,16
  separatrix inspect ods.h5 --dataset '/equilibrium/time_slice/*/global_quantities/ip' --json`;

function parseIndex(text: string): number {
  if (!/^\s*\d{1,15}\s*$/.test(text)) throw new InvalidArgumentError('An index is a whole number from 0.');
  return Number(text);
}

const parseIndices = (text: string): number[] => (text === '' ? [] : text.split(',').map(parseIndex));

function parseTimeout(text: string): number {
  if (Number(text) > 0 && Number(text) <= MAX_TIMEOUT_S) return Number(text);
  throw new InvalidArgumentError(`Give a time in seconds, above 0 and up to ${MAX_TIMEOUT_S}.`);
}

export function inspectCommand(): Command {
  return new Command('inspect')
    .description(
      'list an HDF5, netCDF or MATLAB v7.3 file, summarise one of its datasets, or describe a G-EQDSK file',
    )
    .argument('<file>', 'the file to read')
    .option('--dataset <path>', 'the dataset to summarise; * stands for the number of a group')
    .option('--field <name>', 'a column of a table')
    .option('--frame <n>', 'summarise only this index of the first axis', parseIndex)
    .option('--at <i,j>', 'also print the element at these indices', parseIndices)
    .option('--timeout <seconds>', 'give up after this long', parseTimeout, DEFAULT_TIMEOUT_S)
    .option('--json', 'print JSON')
    .addHelpText('after', MORE_HELP)
    .action(async (path: string, options: InspectOptions) => {
      const { printInspection } = await import('./printInspection');
      await printInspection(path, options, new URL('./inspector.js', import.meta.url));
    });
}
