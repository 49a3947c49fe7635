import { linearModelFile } from '../formats/linearModelFile';
import { startInput } from '../formats/nsfsim/startInput';
import { sharedSolvers } from '../library/solvers';
import { quantity } from '../model/text/digits';
import { stepTo } from '../solver/record';
import { writeWhole } from './files';
import type { LineariseOptions } from './options';
import { inputPathsOf, readRequest } from './readRequest';

export async function writeLinearModel(
  inputPath: string | undefined,
  options: LineariseOptions,
): Promise<void> {
  const run = await startInput(sharedSolvers(), await readRequest(inputPath, options));
  await stepTo(run, options.time);
  for (const warning of run.warnings) console.error(`warning: ${warning}`);
  const model = run.linearModel();
  const bytes = linearModelFile(model, /\.mat$/i.test(options.output) ? 'mat' : 'json');
  await writeWhole(options.output, inputPathsOf(inputPath, options), bytes);
  const sizes = `${model.A.length} states, ${model.input_names.length} inputs and ${model.C.length} outputs`;
  console.log(`Wrote ${options.output}: ${sizes}, at ${quantity(model.time, 's', 6)}.`);
}
