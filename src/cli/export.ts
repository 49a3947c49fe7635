import { Command, InvalidArgumentError } from 'commander';
import type { ExportOptions } from './options';

const MORE_HELP = `
Example:
  separatrix export run.h5 --time 0.05 --geqdsk g000000.00050

The file is in COCOS 1: (R, phi, Z) is right-handed, psi is in Wb/rad and rises
outward for a positive current, and q has the sign of ip x b_tor.`;

function parseSeconds(text: string): number {
  const seconds = text.trim() === '' ? NaN : Number(text);
  if (!(seconds >= 0 && seconds < Infinity))
    throw new InvalidArgumentError('Give a time in seconds, such as 0.05.');
  return seconds;
}

export function exportCommand(): Command {
  return new Command('export')
    .description("write an equilibrium of a run's output file as G-EQDSK")
    .argument('<output.h5>', 'the output file of a run')
    .requiredOption('--time <seconds>', 'the nearest stored equilibrium is taken', parseSeconds)
    .requiredOption('--geqdsk <file>', 'the G-EQDSK file to write')
    .addHelpText('after', MORE_HELP)
    .action(async (path: string, options: ExportOptions) => {
      const { exportEquilibrium } = await import('./exportEquilibrium');
      await exportEquilibrium(path, options, new URL('./exporter.js', import.meta.url));
    });
}
