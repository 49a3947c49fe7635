import { debounce } from 'es-toolkit';
import { createStore, useStore } from 'jotai';
import { useEffect, useRef, useState } from 'react';
import { useLocation, useNavigate, type Location } from 'react-router-dom';
import { recall, remember } from '../../ui/browserStorage';
import { dialogAtom, layersAtom, shownFreeGraphsAtom, viewAtom } from './atoms';
import { cursorsAtom, playingAtom } from './clocks';
import { readAddress, readFiles, writeAddress } from './view';

type Store = ReturnType<typeof createStore>;

/** Dragging a slider changes the view faster than browsers let an address change [ms]. */
const QUIET = 200;
/** The number is the format's version: file ids joined by commas. */
const selectionKey = (workspaceId: string): string => `graphFiles.1.${workspaceId}`;

function load(
  store: Store,
  workspaceId: string,
  address: Pick<Location, 'search' | 'hash'> = location,
): Store {
  const { view, cursors } = readAddress(address);
  const usesLastFiles = view.files.length === 0 && !view.isComparing;
  store.set(
    viewAtom,
    usesLastFiles ? { ...view, files: readFiles(recall(selectionKey(workspaceId)) ?? '') } : view,
  );
  store.set(playingAtom, new Map());
  store.set(cursorsAtom, cursors);
  return store;
}

function addressOf(store: Store): string {
  const view = store.get(viewAtom);
  const freeGraphs = store.get(shownFreeGraphsAtom) ?? view.freeGraphs;
  return location.pathname + writeAddress({ ...view, freeGraphs }, store.get(cursorsAtom));
}

export const linkTo = (store: Store): string => location.origin + addressOf(store);

/** Past the router, whose navigation would cancel one that the user has just begun. */
function saveIn(visit: Location, store: Store): void {
  // The browser may have moved to another entry of its history, of which the router has not yet told.
  if (location.pathname === visit.pathname && (history.state?.key ?? 'default') === visit.key)
    history.replaceState(history.state, '', addressOf(store));
}

/** The key of the visit from which this one's Layered View was opened. */
const beneath = (visit: Location): string | undefined => visit.state?.layeredOver;

/** The Layered View fills the window, so it has an entry in the history, and Back closes it. */
export function useLayeredView(): { open(layers: readonly string[]): void; close(): void } {
  const [store, visit, navigate] = [useStore(), useLocation(), useNavigate()];
  return {
    open(layers) {
      if (store.get(layersAtom)) return;
      saveIn(visit, store);
      store.set(layersAtom, layers);
      void navigate(addressOf(store), { state: { layeredOver: visit.key } });
    },
    close() {
      if (!store.get(layersAtom)) return;
      store.set(layersAtom, null);
      if (beneath(visit)) void navigate(-1);
    },
  };
}

function follow(store: Store, workspaceId: string, from: Location, to: Location): void {
  store.set(dialogAtom, null);
  // The time, and whatever else was changed in the Layered View, stays.
  if (beneath(from) === to.key) store.set(layersAtom, null);
  else if (beneath(to) === from.key) store.set(layersAtom, readAddress(to).view.layers);
  else load(store, workspaceId, to);
}

/** The page's store, which starts from the address, follows links and keeps the address up to date. */
export function useViewInAddress(workspaceId: string): Store {
  const [store] = useState(() => load(createStore(), workspaceId));
  const visit = useLocation();
  const loadedVisit = useRef(visit);

  useEffect(() => {
    if (loadedVisit.current !== visit) follow(store, workspaceId, loadedVisit.current, visit);
    loadedVisit.current = visit;

    const save = (): void => saveIn(visit, store);
    const saveSoon = debounce(save, QUIET);
    const saveFiles = (): void => {
      const ids = store.get(viewAtom).files.map(({ id }) => id);
      remember(selectionKey(workspaceId), ids.join() || undefined);
      save();
    };
    let { files } = store.get(viewAtom);
    if (files.length > 0) saveFiles();

    const onHashChange = (): unknown => load(store, workspaceId);
    addEventListener('hashchange', onHashChange);
    const subscriptions = [
      store.sub(cursorsAtom, saveSoon),
      store.sub(shownFreeGraphsAtom, saveSoon),
      store.sub(viewAtom, () => {
        if (files === store.get(viewAtom).files) return saveSoon();
        ({ files } = store.get(viewAtom));
        saveFiles();
      }),
    ];
    return () => {
      saveSoon.cancel();
      removeEventListener('hashchange', onHashChange);
      subscriptions.forEach((end) => end());
    };
  }, [store, workspaceId, visit]);

  return store;
}
