import type { Draft } from '../../../formats/nsfsim/editing/draft';
import { listed } from '../../../model/text/listed';
import { queryClient } from '../../api/queryClient';
import { loadMachine, loadPreset, TWINS } from '../../../twins';
import { withShotWorker } from '../equilibria';
import { readDraft } from '../input-editor';
import { twinQuery, type LoadedTwin } from './queries';

/** On the twin that the file is from, or on the `chosen` one if the file cannot tell. Nothing if the user cancels. */
export function draftOfEquilibrium(
  file: File,
  chosen: string,
): Promise<{ twin: LoadedTwin; draft: Draft; lines: string[] } | undefined> {
  return withShotWorker(`Fitting the coils to ${file.name}…`, async (api) => {
    const { possible, known } = await api.match(
      file,
      await Promise.all(TWINS.map(({ key }) => loadMachine(key))),
    );
    if (possible.length === 0)
      throw new Error(
        'It is from a machine that has no twin here. You can draw that in the replica builder.',
      );
    const index = known ?? possible.find((i) => TWINS[i].key === chosen);
    if (index === undefined)
      throw new Error(
        `It has no limiter to tell its machine by. Its plasma would fit into ${listed(
          possible.map((i) => TWINS[i].name),
          8,
        )}. If you know its twin, choose that and open the file again.`,
      );
    const { key } = TWINS[index];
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
