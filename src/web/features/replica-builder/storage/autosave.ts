import { attempt } from 'es-toolkit';
import { atom, type useStore } from 'jotai';
import { z } from 'zod';
import { EMPTY_DRAWING, newId, type Drawing } from '../../../../model/replica/drawing';
import { parseJsonObject } from '../../../../model/text/json';
import { recall, remember } from '../../../ui/browserStorage';
import { notify } from '../../../ui/toaster';
import { DEFAULT_SHOWN, editorAtom, problemsAtom, restingDrawingAtom, shownAtom } from '../atoms';
import { newEditor, type Editor } from '../editor/state';
import { ZOOM } from '../geometry/camera';
import { backgroundAtom, DEFAULT_PLACEMENT, restorePictureAtom } from './background';
import {
  dropSetAside,
  keptText,
  keyOf,
  parseKept,
  readSetAside,
  reopen,
  setAside,
  type KeptDrawing,
} from './keptDrawings';
import { noteSaveAtom, savesAtom } from './saves';

export type Store = ReturnType<typeof useStore>;

/** [ms] */
const INTERVAL = 3000;

const SavedView = z.object({
  camera: z
    .object({ centre: z.object({ x: z.number(), y: z.number() }), zoom: z.number().min(1e-5).max(ZOOM.most) })
    .optional()
    .catch(undefined),
  sheet: z.number().positive().catch(newEditor().sheet),
  shown: z
    .object({ grid: z.boolean(), coordinates: z.boolean(), inspector: z.boolean() })
    .catch(DEFAULT_SHOWN),
  background: z
    .object({ opacity: z.number().min(0).max(1), x: z.number(), y: z.number(), width: z.number().positive() })
    .catch(DEFAULT_PLACEMENT),
});

// Each tab keeps a copy for itself, so that reloading it never brings back another tab's drawing.
function read(key: string): string | undefined {
  try {
    return sessionStorage.getItem(key) ?? recall(key);
  } catch {
    return undefined;
  }
}

/** Returns whether the text will outlast the tab. */
function write(key: string, text: string): boolean {
  remember(key, text);
  try {
    sessionStorage.removeItem(key);
    sessionStorage.setItem(key, text);
  } catch {
    // The shared copy then serves this tab too.
  }
  return recall(key) === text;
}

/** Whose drawing the atoms hold. They outlive the page, so that its history survives a visit to another. */
export const ownerAtom = atom<string | undefined>(undefined);

export const setAsideAtom = atom<KeptDrawing[]>([]);

/** The text that this tab last read or wrote, and the drawing that goes on from it. */
const lastKeptAtom = atom<{ id?: string; text?: string }>({});

function restoreDrawing(store: Store, kept: KeptDrawing, id?: string): Drawing {
  const { drawing, save } = reopen(kept, id);
  store.set(noteSaveAtom, drawing.id, save);
  return drawing;
}

function restoreEditor(store: Store, owner: string): Editor {
  // Another tab may go on from the same text, so it gets an id of its own here.
  const [text, id] = [read(keyOf(owner, 'drawing')), newId()];
  store.set(lastKeptAtom, { id, text });
  let editor = newEditor({ ...EMPTY_DRAWING, id });
  try {
    if (text !== undefined) editor = newEditor(restoreDrawing(store, parseKept(text), id));
  } catch (error) {
    remember(`${keyOf(owner, 'drawing')}.unreadable`, text);
    notify('error', 'Your last drawing could not be restored', (error as Error).message);
  }
  // Undo takes back New Replica after a reload too.
  const [replaced] = editor.drawing.shapes.length === 0 ? readSetAside(owner) : [];
  const [, earlier] = replaced ? attempt(() => restoreDrawing(store, replaced)) : [];
  return earlier ? { ...editor, history: { ...editor.history, past: [earlier] } } : editor;
}

function restore(store: Store, owner: string): void {
  const { camera, sheet, shown, background } = SavedView.parse(parseJsonObject(read(keyOf(owner, 'view'))));
  store.set(savesAtom, new Map());
  const editor = restoreEditor(store, owner);
  store.set(editorAtom, { ...editor, sheet, camera: { ...editor.camera, ...camera } });
  store.set(problemsAtom, []);
  store.set(shownAtom, shown);
  store.set(backgroundAtom, background);
  store.set(ownerAtom, owner);
  void store.set(restorePictureAtom, keyOf(owner, 'background'));
}

/** Makes a drawing the latest, and sets aside any other that was: this tab's, or another's. False if there is no room. */
function keep(store: Store, owner: string, drawing: Drawing): boolean {
  const key = keyOf(owner, 'drawing');
  const [last, displaced] = [store.get(lastKeptAtom), recall(key)];
  const text = keptText(drawing, store.get(savesAtom).get(drawing.id));
  if (!write(key, text)) return false;
  store.set(lastKeptAtom, { id: drawing.id, text });
  if (displaced === undefined || (displaced === last.text && drawing.id === last.id)) return true;
  dropSetAside(owner, drawing.id);
  const isKept = setAside(owner, displaced);
  store.set(setAsideAtom, readSetAside(owner));
  return isKept;
}

function viewText(store: Store): string {
  const { camera, sheet } = store.get(editorAtom);
  const view = { camera, sheet, shown: store.get(shownAtom), background: store.get(backgroundAtom) };
  return JSON.stringify(SavedView.parse(view));
}

/** Restores what this browser has of a user's work, and saves changes until the returned function is called. */
export function startAutosave(store: Store, owner: string): () => void {
  if (store.get(ownerAtom) !== owner) restore(store, owner);
  let latest = store.get(restingDrawingAtom);
  let saved = { drawing: latest, saves: store.get(savesAtom), view: viewText(store) };
  let isFailing = false;

  function save(): void {
    const now = { drawing: latest, saves: store.get(savesAtom), view: viewText(store) };
    const hasChanged =
      now.drawing !== saved.drawing || now.saves.get(latest.id) !== saved.saves.get(latest.id);
    if (hasChanged || now.view !== saved.view) write(keyOf(owner, 'view'), now.view);
    saved = now;
    if (!hasChanged) return;
    const isKept = keep(store, owner, latest);
    if (!isKept && !isFailing)
      notify(
        'error',
        'This browser has no room to keep the drawing',
        'Save it to the cloud or export it to a file.',
      );
    isFailing = !isKept;
  }

  const stopFollowing = store.sub(restingDrawingAtom, () => {
    const next = store.get(restingDrawingAtom);
    const isAnother = next.id !== latest.id;
    // Its last edits go with the drawing that is replaced.
    if (isAnother) save();
    latest = next;
    if (isAnother) save();
  });
  const listSetAside = (): void => store.set(setAsideAtom, readSetAside(owner));
  listSetAside();

  const timer = setInterval(save, INTERVAL);
  const listening = new AbortController();
  const { signal } = listening;
  addEventListener('storage', ({ key }) => key === keyOf(owner, 'setAside') && listSetAside(), { signal });
  addEventListener('pagehide', save, { signal });
  // Phones discard a hidden page without any further event.
  document.addEventListener('visibilitychange', save, { signal });
  return () => {
    stopFollowing();
    clearInterval(timer);
    listening.abort();
    save();
  };
}
