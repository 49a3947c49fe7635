import type { Draft } from '../../../formats/nsfsim/editing/draft';
import { queryClient } from '../../api/queryClient';
import { loadMachine, loadPreset, TWINS } from '../../../twins';
import { withShotWorker } from '../equilibria';
import { readDraft } from '../input-editor';
import { twinQuery, type LoadedTwin } from './queries';

/** On whichever twin the file is from. Nothing if the user cancels. */
export function draftOfEquilibrium(
  file: File,
): Promise<{ twin: LoadedTwin; draft: Draft; lines: string[] } | undefined> {
  return withShotWorker(`Fitting the coils to ${file.name}…`, async (api) => {
    const key =
      TWINS[await api.machineOf(file, await Promise.all(TWINS.map(({ key }) => loadMachine(key))))]?.key;
    if (!key)
      throw new Error(
        'It is from a machine that has no twin here. You can draw that in the replica builder.',
      );
    const [twin, preset] = await Promise.all([queryClient.fetchQuery(twinQuery(key)), loadPreset(key)]);
    const { input, notes, report, warnings } = await api.input(file, {
      machine: twin.machine,
      preset: preset.input,
    });
    return {
      twin,
      draft: (await readDraft(JSON.stringify(input), file.name)) as Draft,
      lines: [...report, ...notes, ...warnings],
    };
  });
}
