import { omit } from 'es-toolkit';
import { atom, useAtomValue, useSetAtom, type Atom, type WritableAtom } from 'jotai';
import { useCallback, useMemo } from 'react';
import type { StoredFile } from '../../../contracts/files';
import type { FreeGraph } from '../../../graphs/freeGraph';
import type { GraphTemplate } from '../../../graphs/template';
import type { PlotDescription, PlotView } from '../../../render/description';
import type { PlotProps } from '../plots';
import { rejoinAtom } from './clocks';
import { readAddress, type CardView, type View } from './view';

export const viewAtom = atom(readAddress({ search: '', hash: '' }).view);

function partOfView<Name extends keyof View>(name: Name): WritableAtom<View[Name], [View[Name]], void> {
  return atom(
    (get) => get(viewAtom)[name],
    (get, set, value) => set(viewAtom, { ...get(viewAtom), [name]: value }),
  );
}

export const chosenFilesAtom = partOfView('files');
export const isComparingAtom = partOfView('isComparing');
export const differsFirstAtom = partOfView('differsFirst');
export const dimensionAtom = partOfView('dimension');
export const timeUnitAtom = partOfView('timeUnit');
export const timeWindowAtom = partOfView('timeWindow');
/** The Layered View's zoom and legend are kept as a card's are, under this key, until it closes. */
export const LAYERS_KEY = 'layers';
export const layersAtom = atom(
  (get) => get(viewAtom).layers,
  (get, set, layers: View['layers']) => {
    const view = get(viewAtom);
    set(viewAtom, { ...view, layers, cards: layers ? view.cards : omit(view.cards, [LAYERS_KEY]) });
  },
);
export const linkedFreeGraphsAtom = partOfView('freeGraphs');
/** All free graphs that the page shows, which the link carries on. */
export const shownFreeGraphsAtom = atom<readonly string[] | null>(null);

const UNCHANGED: CardView = {};
const cardViewAtom = (key: string): Atom<CardView> => atom((get) => get(viewAtom).cards[key] ?? UNCHANGED);

export function useCardView(key: string): [CardView, (change: CardView) => void] {
  const card = useAtomValue(useMemo(() => cardViewAtom(key), [key]));
  const setView = useSetAtom(viewAtom);
  const change = useCallback(
    (changed: CardView) =>
      setView((view) => ({ ...view, cards: { ...view.cards, [key]: { ...view.cards[key], ...changed } } })),
    [key, setView],
  );
  return [card, change];
}

const NONE_HIDDEN: readonly string[] = [];

/** For a plot whose legend is part of the view. */
export function useHiddenLines(key: string): Required<Pick<PlotProps, 'hidden' | 'onHiddenChange'>> {
  const [{ hidden = NONE_HIDDEN }, change] = useCardView(key);
  return { hidden, onHiddenChange: useCallback((ids) => change({ hidden: ids }), [change]) };
}

export const forgetCardAtom = atom(null, (get, set, key: string) => {
  set(viewAtom, { ...get(viewAtom), cards: omit(get(viewAtom).cards, [key]) });
  set(rejoinAtom, key);
});

/** The time under the pointer [s], which all traces mark. */
export const hoverTimeAtom = atom<number | null>(null);

export const DRAWER_TABS = ['Files', 'Graphs', 'Layout', 'Style'] as const;
export type DrawerTab = (typeof DRAWER_TABS)[number];
export const isDrawerOpenAtom = atom(false);
export const drawerTabAtom = atom<DrawerTab>('Files');

export interface Picture {
  title: string;
  plot: PlotDescription;
  view: PlotView | null;
}

export type OpenDialog =
  | { kind: 'mapping'; template: GraphTemplate }
  | { kind: 'free'; graph?: FreeGraph }
  | { kind: 'export'; file: StoredFile & { label: string } }
  | { kind: 'simulate'; file: StoredFile & { label: string }; time: number }
  | ({ kind: 'image' } & Picture);
export const dialogAtom = atom<OpenDialog | null>(null);
