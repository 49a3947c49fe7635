import { Command, InvalidArgumentError, Option } from 'commander';
import type { RunOptions } from './options';
import { setOption } from './settings';

const MORE_HELP = `
Examples:
  separatrix run --twin d3d2024 -o run.h5
  separatrix run --twin d3d2024 --preset feedback-off --set steps_num=200
  separatrix run init.json --twin d3d2024 --steps step.json -o run.h5 --json
  separatrix run --machine my-tokamak.json -o run.h5

Ctrl-C stops the run. A run that is stopped or fails keeps its steps so far in
the output file. The exit status is 0 only if every step was done.`;

function parseFluxFrames(text: string): number {
  if (text === 'all') return Number.MAX_SAFE_INTEGER;
  if (!/^[1-9]\d{0,8}$/.test(text)) throw new InvalidArgumentError('Give a whole number above 0, or "all".');
  return Number(text);
}

/** What says which run is meant. */
export function withInputOptions(command: Command): Command {
  return command
    .argument('[input.json]', "the parameters, with or without steps; without it, the twin's first preset")
    .option('--twin <key>', 'a built-in machine; "separatrix twins" lists them')
    .option('--machine <file>', 'a machine of your own, as JSON, in place of --twin')
    .option('--steps <file>', "a list of steps, or one step, in place of the input's own")
    .option('--preset <name>', 'a preset of the twin, in place of an input file')
    .addOption(setOption())
    .addOption(
      new Option('--grid <size>', 'points along each side of the flux map')
        .choices(['65', '129'])
        .default('65'),
    )
    .option('--qlknn <file>', 'the published weights of the qlknn model (default: $QLKNN_FILE)');
}

export function runCommand(): Command {
  return withInputOptions(new Command('run'))
    .description('run a simulation from an input file or a preset')
    .option('--flux-frames <count>', 'the most flux maps to store, or "all" (default: 1000)', parseFluxFrames)
    .option('-o, --output <file>', 'write the HDF5 output file here')
    .option('--json', 'print {status, steps, reason, warnings, derived_density, final} as JSON')
    .addHelpText('after', MORE_HELP)
    .action(async (inputPath: string | undefined, options: RunOptions) => {
      const { runSimulation } = await import('./runSimulation');
      await runSimulation(inputPath, options);
    });
}
