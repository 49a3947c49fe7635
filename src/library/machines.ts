import type { ProvenPreset } from '../design/goals';
import { readMachine, type MachineFile } from '../formats/machine';
import type { Machine, Preset } from '../model/machine';
import { choosePreset, loadMachine, loadPreset } from '../twins';
import { sharedSolvers } from './solvers';

export interface ChosenMachine {
  machine: Machine;
  /** `presetInput` may add to them. */
  warnings: string[];
  presetInput(wanted: string | undefined): Promise<Preset['input']>;
}

export async function twinMachine(twin: string): Promise<ChosenMachine> {
  const presetInput: ChosenMachine['presetInput'] = async (wanted) => (await loadPreset(twin, wanted)).input;
  return { machine: await loadMachine(twin), warnings: [], presetInput };
}

async function designFor(file: MachineFile): Promise<ProvenPreset> {
  const [{ loadInlineField }, { defaultPreset }] = await Promise.all([
    import('../engine/fieldInline'),
    import('../design/defaultPreset'),
  ]);
  return defaultPreset(
    { solver: await sharedSolvers().get(file.machine), field: await loadInlineField() },
    file,
  );
}

/** `name` opens the message of a refusal. */
export function fileMachine(file: MachineFile, name: string): ChosenMachine {
  const { machine, presets, warnings } = file;
  return {
    machine,
    warnings,
    async presetInput(wanted) {
      if (presets.length > 0 || wanted !== undefined) return choosePreset(presets, name, wanted).input;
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

export async function chooseMachine({
  twin,
  machine,
}: {
  twin?: string;
  machine?: object;
}): Promise<ChosenMachine> {
  if ((twin === undefined) === (machine === undefined)) throw new Error('Give either a twin or a machine.');
  return twin === undefined ? fileMachine(readMachine(machine), 'The machine') : twinMachine(twin);
}
