import { Command, InvalidArgumentError } from 'commander';
import { COCOS_INDICES } from '../formats/cocos';
import type { ExportOptions } from './options';

const MORE_HELP = `
Examples:
  separatrix export run.h5 --omas omas.h5 --imas run.nc
  separatrix export run.h5 --time 0.05 --geqdsk g000000.00050

COCOS 1 is the default: (R, phi, Z) is right-handed, psi is in Wb/rad and rises
outward for a positive current, and q has the sign of ip x b_tor.`;

function parseSeconds(text: string): number {
  const seconds = text.trim() === '' ? NaN : Number(text);
  if (!(seconds >= 0 && seconds < Infinity))
    throw new InvalidArgumentError('Give a time in seconds, such as 0.05.');
  return seconds;
}

function parseCocos(text: string): number {
  if (COCOS_INDICES.includes(Number(text))) return Number(text);
  throw new InvalidArgumentError('Give a number from 1 to 8 or from 11 to 18.');
}

export function exportCommand(): Command {
  return new Command('export')
    .description("write a run's output file as G-EQDSK, OMAS or IMAS")
    .argument('<output.h5>', 'the output file of a run')
    .option('--time <seconds>', 'the nearest stored equilibrium is taken', parseSeconds)
    .option('--geqdsk <file>', 'the G-EQDSK file to write')
    .option('--geqdsk-series <folder>', 'where to write every stored equilibrium as G-EQDSK')
    .option('--cocos <index>', 'the convention of G-EQDSK files', parseCocos)
    .option('--omas <file>', 'the OMAS HDF5 file to write')
    .option('--imas <file>', 'the IMAS netCDF file to write')
    .addHelpText('after', MORE_HELP)
    .action(async (path: string, options: ExportOptions) => {
      const { runExport } = await import('./runExport');
      await runExport(path, options, new URL('./exporter.js', import.meta.url));
    });
}
