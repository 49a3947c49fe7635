// The unsent input, in this browser's IndexedDB. Each user has two in a workspace: a new one and a re-run.
import { createStore, del, get, set } from 'idb-keyval';
import { z } from 'zod';

const SavedDraft = z.object({
  version: z.literal(1),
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
});
export type SavedDraft = z.infer<typeof SavedDraft>;

export interface DraftOwner {
  userId: string;
  workspaceId: string;
}

const drafts = createStore('separatrix-simulation-drafts', 'drafts');
const keyOf = ({ userId, workspaceId }: DraftOwner, parentId: string | null): string =>
  `${userId}/${workspaceId}/${parentId ? 'rerun' : 'new'}`;

/** A browser may forbid its storage, and the wizard then goes on without. */
export async function loadDraft(owner: DraftOwner, parentId: string | null): Promise<SavedDraft | undefined> {
  try {
    const saved = SavedDraft.safeParse(await get(keyOf(owner, parentId), drafts)).data;
    return saved?.parentId === parentId ? saved : undefined;
  } catch {
    return undefined;
  }
}

export async function saveDraft(owner: DraftOwner, draft: SavedDraft): Promise<void> {
  await set(keyOf(owner, draft.parentId), draft, drafts);
}

export async function forgetDraft(owner: DraftOwner, parentId: string | null): Promise<void> {
  try {
    await del(keyOf(owner, parentId), drafts);
  } catch {
    // Then nothing was saved either.
  }
}
