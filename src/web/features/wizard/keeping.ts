// Saves the draft after every change. It watches the store and not a component, so a last edit outlives the page.
import { atom } from 'jotai';
import pLimit from 'p-limit';
import {
  applyJsonAtom,
  awaitCheckAtom,
  checkAtom,
  editorTabAtom,
  jsonProblemAtom,
  typedJsonAtom,
} from '../input-editor';
import {
  forgetDraft,
  listDrafts,
  newDraftId,
  refreshDrafts,
  saveDraft,
  type SavedDraft,
} from '../simulation-drafts';
import {
  hasWorkAtom,
  isFinishedAtom,
  machineAtom,
  nameAtom,
  parentAtom,
  placeAtom,
  selectionAtom,
  stageAtom,
  type DraftPlace,
  type Session,
} from './atoms';

const UNTOUCHED_KEPT_MS = 24 * 3600_000;

const unparsedAtom = atom((get) => get(jsonProblemAtom) && get(typedJsonAtom));

interface DraftRecord {
  place: DraftPlace;
  content: DraftPlace['content'];
  saved: Omit<SavedDraft, 'revision' | 'savedAt' | 'json'> & { json: Blob | string };
}

export const recordAtom = atom((get): DraftRecord | null => {
  const [check, place] = [get(checkAtom), get(placeAtom)];
  if (!check || !place || get(isFinishedAtom)) return null;
  const [name, unparsed] = [get(nameAtom), get(unparsedAtom)?.toString()];
  return {
    place,
    content: [check.draft, name, unparsed],
    saved: {
      version: 2,
      selection: get(selectionAtom) as SavedDraft['selection'],
      stage: get(stageAtom),
      parentId: get(parentAtom)?.id ?? null,
      origin: check.draft.origin,
      json: check.json,
      tab: get(editorTabAtom),
      unparsed,
      name,
      twinName: get(machineAtom)?.name ?? '',
      parentName: get(parentAtom)?.name ?? '',
      hasWork: get(hasWorkAtom),
    },
  };
});

/** The last record that was written, with the id that it got; none if the browser refused it. */
export const writtenAtom = atom<{ record: DraftRecord; id: string | undefined } | null>(null);

/** That of the present draft, once it has been saved. */
export const savedIdAtom = atom((get) => {
  const written = get(writtenAtom);
  return written?.record.place === get(placeAtom) ? written.id : undefined;
});

const inTurn = pLimit(1);

/** Where two tabs have changed one draft, the later goes on as a draft of its own. */
async function write(session: Session, { place, content, saved }: DraftRecord): Promise<void> {
  const isChanged = content.some((part, i) => part !== place.content[i]);
  const draft = {
    ...saved,
    json: new Blob([saved.json], { type: 'application/json' }),
    revision: place.revision + Number(isChanged),
    savedAt: new Date().toISOString(),
  };
  if (!(await saveDraft(session, place.id, draft, place.revision))) {
    if (!isChanged) return;
    place.id = newDraftId();
    await saveDraft(session, place.id, draft, place.revision);
  }
  Object.assign(place, { revision: draft.revision, content });
}

/** A draft without work is saved only for its tab's reloads, and such drafts would pile up. */
async function forgetUntouched(session: Session): Promise<void> {
  for (const { id, hasWork, revision, savedAt } of await listDrafts(session))
    if (!hasWork && Date.now() - Date.parse(savedAt) > UNTOUCHED_KEPT_MS)
      await forgetDraft(session, id, revision);
}

export function keepDraft(session: Session): void {
  const { store } = session;
  let newest: DraftRecord | null = null;
  function save(): void {
    const record = store.get(recordAtom);
    if (!record) return;
    newest = record;
    void inTurn(async () => {
      if (record !== newest && record.place === newest?.place) return;
      try {
        await write(session, record);
        store.set(writtenAtom, { record, id: record.place.id });
        void refreshDrafts();
      } catch {
        store.set(writtenAtom, { record, id: undefined });
      }
    });
  }
  store.sub(recordAtom, save);
  save();
  inTurn(() => forgetUntouched(session)).catch(() => {});
}

/** Stops saving, and deletes the draft unless it is to be kept. */
export async function finish(session: Session, keeps: boolean): Promise<void> {
  const { store } = session;
  if (keeps) {
    // The last edit is saved once it has been read and checked.
    await store.set(applyJsonAtom);
    await store.set(awaitCheckAtom);
  }
  const place = store.get(placeAtom);
  store.set(isFinishedAtom, true);
  // If the browser forbids its storage, nothing was saved either.
  await inTurn(() => (place && !keeps ? forgetDraft(session, place.id, place.revision) : undefined)).catch(
    () => {},
  );
}
