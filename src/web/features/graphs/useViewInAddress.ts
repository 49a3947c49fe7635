import { debounce } from 'es-toolkit';
import { createStore } from 'jotai';
import { useEffect, useRef, useState } from 'react';
import { useLocation } from 'react-router-dom';
import { recall, remember } from '../../ui/browserStorage';
import { shownFreeGraphsAtom, viewAtom } from './atoms';
import { cursorsAtom, playingAtom } from './clocks';
import { readAddress, readFiles, writeAddress } from './view';

type Store = ReturnType<typeof createStore>;

/** Dragging a slider changes the view faster than browsers let an address change [ms]. */
const QUIET = 200;
/** The number is the format's version: file ids joined by commas. */
const selectionKey = (workspaceId: string): string => `graphFiles.1.${workspaceId}`;

function load(store: Store, workspaceId: string): Store {
  const { view, cursors } = readAddress(location);
  const usesLastFiles = view.files.length === 0 && !view.isComparing;
  store.set(
    viewAtom,
    usesLastFiles ? { ...view, files: readFiles(recall(selectionKey(workspaceId)) ?? '') } : view,
  );
  store.set(playingAtom, new Map());
  store.set(cursorsAtom, cursors);
  return store;
}

export function linkTo(store: Store): string {
  const view = store.get(viewAtom);
  const freeGraphs = store.get(shownFreeGraphsAtom) ?? view.freeGraphs;
  return location.origin + location.pathname + writeAddress({ ...view, freeGraphs }, store.get(cursorsAtom));
}

/** The page's store, which starts from the address, follows links and keeps the address up to date. */
export function useViewInAddress(workspaceId: string): Store {
  const [store] = useState(() => load(createStore(), workspaceId));
  const visit = useLocation();
  const loadedVisit = useRef(visit);

  useEffect(() => {
    if (loadedVisit.current !== visit) load(store, workspaceId);
    loadedVisit.current = visit;

    // Past the router, whose navigation would cancel one that the user has just begun.
    const save = (): void => {
      if (location.pathname === visit.pathname) history.replaceState(history.state, '', linkTo(store));
    };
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
