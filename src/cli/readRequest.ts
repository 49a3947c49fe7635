import { usesNetwork, type RunRequest } from '../formats/nsfsim/runRequest';
import { readSetInput } from '../formats/settings/readSetInput';
import { readWeights } from '../formats/weightsFile';
import { chooseMachine } from './chooseMachine';
import { readJsonFile } from './files';
import type { InputOptions } from './options';

/** The files that an output must not replace. */
export const inputPathsOf = (
  inputPath: string | undefined,
  { steps, machine, qlknn }: InputOptions,
): string[] => [inputPath, steps, machine, qlknn].filter((path) => path !== undefined);

export async function readRequest(inputPath: string | undefined, options: InputOptions): Promise<RunRequest> {
  const { preset, steps: stepsPath } = options;
  if (inputPath !== undefined && preset !== undefined)
    throw new Error('Give an input file or --preset, not both.');
  const { machine, warnings, presetInput } = await chooseMachine(options);
  const raw = inputPath === undefined ? await presetInput(preset) : await readJsonFile(inputPath, warnings);
  const steps = stepsPath === undefined ? undefined : await readJsonFile(stepsPath, warnings);
  const checked = readSetInput(raw, machine, options.set, steps);
  return {
    ...checked,
    warnings: [...warnings, ...checked.warnings],
    gridSize: options.grid === '129' ? 129 : 65,
    weights: usesNetwork(checked.input) ? readWeights(options.qlknn) : undefined,
  };
}
