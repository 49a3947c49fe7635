import { atom, type useStore } from 'jotai';
import { z } from 'zod';
import { parseJsonObject } from '../../../../model/json';
import { EMPTY_DRAWING, type Drawing } from '../../../../model/replica/drawing';
import { exportDrawing, readDrawing } from '../../../../model/replica/file';
import { recall, remember } from '../../../ui/browserStorage';
import { notify } from '../../../ui/toaster';
import {
  DEFAULT_SHOWN,
  editorAtom,
  problemsAtom,
  restingDrawingAtom,
  savedNameAtom,
  shownAtom,
} from '../atoms';
import { newEditor } from '../editor/state';
import { ZOOM } from '../geometry/camera';
import { backgroundAtom, DEFAULT_PLACEMENT, restorePictureAtom } from './background';

export type Store = ReturnType<typeof useStore>;

/** [ms] */
const INTERVAL = 3000;

/** The number is the format's version. */
const keyOf = (owner: string, part: 'drawing' | 'view' | 'background'): string =>
  `replicaBuilder.1.${owner}.${part}`;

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

function readSavedDrawing(key: string): Drawing {
  const text = read(key);
  try {
    return text === undefined ? EMPTY_DRAWING : readDrawing(text);
  } catch (error) {
    remember(`${key}.unreadable`, text);
    notify('error', 'Your last drawing could not be restored', (error as Error).message);
    return EMPTY_DRAWING;
  }
}

/** Whose drawing the atoms hold. They outlive the page, so that its history survives a visit to another. */
export const ownerAtom = atom<string | undefined>(undefined);

function restore(store: Store, owner: string): void {
  const { camera, sheet, shown, background } = SavedView.parse(parseJsonObject(read(keyOf(owner, 'view'))));
  const editor = newEditor(readSavedDrawing(keyOf(owner, 'drawing')));
  store.set(editorAtom, { ...editor, sheet, camera: { ...editor.camera, ...camera } });
  store.set(problemsAtom, []);
  store.set(savedNameAtom, '');
  store.set(shownAtom, shown);
  store.set(backgroundAtom, background);
  store.set(ownerAtom, owner);
  void store.set(restorePictureAtom, keyOf(owner, 'background'));
}

function viewText(store: Store): string {
  const { camera, sheet } = store.get(editorAtom);
  const view = { camera, sheet, shown: store.get(shownAtom), background: store.get(backgroundAtom) };
  return JSON.stringify(SavedView.parse(view));
}

/** Restores what this browser has of a user's work, and saves changes until the returned function is called. */
export function startAutosave(store: Store, owner: string): () => void {
  if (store.get(ownerAtom) !== owner) restore(store, owner);
  let saved = { drawing: store.get(restingDrawingAtom), view: viewText(store) };
  let isFailing = false;

  function save(): void {
    const [drawing, view] = [store.get(restingDrawingAtom), viewText(store)];
    const hasChanged = drawing !== saved.drawing;
    if (hasChanged || view !== saved.view) write(keyOf(owner, 'view'), view);
    saved = { drawing, view };
    if (!hasChanged) return;
    const isKept = write(keyOf(owner, 'drawing'), JSON.stringify(exportDrawing(drawing)));
    if (!isKept && !isFailing)
      notify(
        'error',
        'This browser has no room to keep the drawing',
        'Save it to the cloud or export it to a file.',
      );
    isFailing = !isKept;
  }

  const timer = setInterval(save, INTERVAL);
  const listening = new AbortController();
  addEventListener('pagehide', save, { signal: listening.signal });
  // Phones discard a hidden page without any further event.
  document.addEventListener('visibilitychange', save, { signal: listening.signal });
  return () => {
    clearInterval(timer);
    listening.abort();
    save();
  };
}
