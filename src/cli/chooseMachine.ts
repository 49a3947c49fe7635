import type { Machine, Preset } from '../model/machine';
import { checkMachineSize, readMachine, type MachineFile } from '../model/machineFile';
import type { ProvenPreset } from '../model/plasmaDesign';
import { InputError, describeIssue } from '../model/simulation/problems';
import { choosePreset, loadMachine, loadPreset, TWINS } from '../twins';
import { readJsonFile } from './files';
import type { RunOptions } from './run';

export interface ChosenMachine {
  machine: Machine;
  /** `presetInput` may add to them. */
  warnings: string[];
  presetInput(wanted: string | undefined): Promise<Preset['input']>;
}

async function readMachineFile(path: string): Promise<MachineFile> {
  const raw = await readJsonFile(path, checkMachineSize);
  try {
    return readMachine(raw);
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    throw new InputError(
      error.issues.map((issue) => ({ path, message: describeIssue(issue) })),
      error.warnings,
    );
  }
}

async function designFor(file: MachineFile): Promise<ProvenPreset> {
  const [{ PlasmaSolver }, { compileInlinePlasma }, { loadInlineField }, { defaultPreset }] =
    await Promise.all([
      import('../engine/plasma'),
      import('../engine/plasmaInline'),
      import('../engine/fieldInline'),
      import('../jobs/design/defaultPreset'),
    ]);
  const solver = new PlasmaSolver(await compileInlinePlasma(), file.machine);
  return defaultPreset({ solver, field: await loadInlineField() }, file);
}

export async function chooseMachine({ twin, machine: path }: RunOptions): Promise<ChosenMachine> {
  if (twin !== undefined && path !== undefined) throw new Error('Give --twin or --machine, not both.');
  if (twin !== undefined) {
    const presetInput: ChosenMachine['presetInput'] = async (wanted) =>
      (await loadPreset(twin, wanted)).input;
    return { machine: await loadMachine(twin), warnings: [], presetInput };
  }
  if (path === undefined) {
    const keys = TWINS.map(({ key }) => key).join(', ');
    throw new Error(`Name the machine with --twin, or give its file with --machine. The twins are: ${keys}.`);
  }
  const file = await readMachineFile(path);
  const { machine, presets, warnings } = file;
  return {
    machine,
    warnings,
    async presetInput(wanted) {
      if (presets.length > 0 || wanted !== undefined) return choosePreset(presets, path, wanted).input;
      const designed = await designFor(file);
      const source = file.start ? 'its start' : 'its nominal plasma';
      warnings.push(
        `The machine has no presets, so an input was made from ${source}. ${designed.preset.description}`,
        ...designed.warnings,
      );
      return designed.preset.input;
    },
  };
}
