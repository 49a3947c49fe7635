// Unsent inputs, in this browser's IndexedDB. Each has an id of its own, so that none replaces another.
import { createStore, del, get, getMany, keys, update } from 'idb-keyval';
import { z } from 'zod';

/** Version 1 lacks the fields that have defaults. Its ids are `new` and `rerun`. */
const SavedDraft = z.object({
  version: z.literal([1, 2]),
  selection: z.object({
    digital_twin: z.string(),
    simulation_type: z.string(),
    simulator: z.string(),
    preset: z.string().optional(),
  }),
  stage: z.literal([1, 2, 3]),
  parentId: z.string().nullable(),
  origin: z.object({ name: z.string(), preset: z.string().optional() }).optional(),
  json: z.instanceof(Blob),
  tab: z.enum(['ui', 'json']),
  /** The JSON tab's text, if it did not parse. */
  unparsed: z.string().optional(),
  /** For the run. */
  name: z.string().default(''),
  twinName: z.string().default(''),
  parentName: z.string().default(''),
  /** False for a preset or a copy as it came, which nobody would miss. */
  hasWork: z.boolean().default(true),
  /** Counts changes of its content, so that a tab can tell that another has made one. */
  revision: z.number().default(0),
  savedAt: z.string().default(''),
});
export type SavedDraft = z.infer<typeof SavedDraft>;
export type ListedDraft = SavedDraft & { id: string };

export interface DraftOwner {
  userId: string;
  workspaceId: string;
}

const drafts = createStore('separatrix-simulation-drafts', 'drafts');
const keyOf = ({ userId, workspaceId }: DraftOwner, id: string): string => `${userId}/${workspaceId}/${id}`;

/** `crypto.randomUUID` is missing on a page served over plain HTTP. */
export const newDraftId = (): string => crypto.getRandomValues(new BigUint64Array(1))[0].toString(36);

/** Newest first. A browser may forbid its storage, and then has none. */
export async function listDrafts(owner: DraftOwner): Promise<ListedDraft[]> {
  try {
    const prefix = keyOf(owner, '');
    const own = (await keys<string>(drafts)).filter((key) => key.startsWith(prefix));
    return (await getMany(own, drafts))
      .flatMap((stored, i) => {
        const saved = SavedDraft.safeParse(stored).data;
        return saved ? [{ ...saved, id: own[i].slice(prefix.length) }] : [];
      })
      .sort((a, b) => b.savedAt.localeCompare(a.savedAt));
  } catch {
    return [];
  }
}

const isAt = (stored: unknown, revision: number): boolean =>
  stored === undefined || SavedDraft.safeParse(stored).data?.revision === revision;

/** False, with nothing changed, if another tab has moved the draft on from the revision that this one has `seen`. */
export async function saveDraft(
  owner: DraftOwner,
  id: string,
  draft: SavedDraft,
  seen: number,
): Promise<boolean> {
  let isSaved = false;
  await update(
    keyOf(owner, id),
    (stored) => {
      isSaved = isAt(stored, seen);
      return isSaved ? draft : stored;
    },
    drafts,
  );
  return isSaved;
}

/** It stays if another tab has moved it on from the revision `seen`. */
export async function forgetDraft(owner: DraftOwner, id: string, seen: number): Promise<void> {
  if (isAt(await get(keyOf(owner, id), drafts), seen)) await del(keyOf(owner, id), drafts);
}
