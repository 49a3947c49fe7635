import { checkMachineSize, readMachine, type MachineFile } from '../formats/machine';
import { fileMachine, twinMachine, type ChosenMachine } from '../library/machines';
import { InputError, describeIssue } from '../model/text/problems';
import { TWINS } from '../twins';
import { readJsonFile } from './files';
import type { InputOptions } from './options';

async function readMachineFile(path: string): Promise<MachineFile> {
  const warnings: string[] = [];
  const raw = await readJsonFile(path, warnings, checkMachineSize);
  try {
    const file = readMachine(raw);
    return { ...file, warnings: [...warnings, ...file.warnings] };
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    throw new InputError(
      error.issues.map((issue) => ({ path, message: describeIssue(issue) })),
      error.warnings,
    );
  }
}

export async function chooseMachine({
  twin,
  machine: path,
}: Pick<InputOptions, 'twin' | 'machine'>): Promise<ChosenMachine> {
  if (twin !== undefined && path !== undefined) throw new Error('Give --twin or --machine, not both.');
  if (twin !== undefined) return twinMachine(twin);
  if (path === undefined) {
    const keys = TWINS.map(({ key }) => key).join(', ');
    throw new Error(`Name the machine with --twin, or give its file with --machine. The twins are: ${keys}.`);
  }
  return fileMachine(await readMachineFile(path), path);
}
