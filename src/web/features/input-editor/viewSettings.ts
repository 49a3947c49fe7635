// How this browser last showed the UI editor.
import { atom } from 'jotai';
import { z } from 'zod';
import { parseJson } from '../../../model/text/json';
import { recall, remember } from '../../ui/browserStorage';

const KEY = 'inputEditor';

const ViewSettings = z.object({
  version: z.literal(1).catch(1),
  expanded: z.array(z.string()).catch(['general']),
  showsComments: z.boolean().catch(true),
});
type ViewSettings = z.infer<typeof ViewSettings>;

const changedAtom = atom<ViewSettings | null>(null);

export const viewSettingsAtom = atom(
  (get) => get(changedAtom) ?? ViewSettings.safeParse(parseJson(recall(KEY))).data ?? ViewSettings.parse({}),
  (get, set, change: Partial<ViewSettings>): void => {
    const settings = { ...get(viewSettingsAtom), ...change };
    set(changedAtom, settings);
    remember(KEY, JSON.stringify(settings));
  },
);
