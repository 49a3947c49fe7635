import { atom, type createStore } from 'jotai';
import type { Suite } from '../../../contracts/simulations';
import type { Machine } from '../../../model/machine';
import { hasHistoryAtom, typedJsonAtom } from '../input-editor';
import type { DraftOwner } from '../simulation-drafts';
import type { Selection } from './selection';

export interface Session extends DraftOwner {
  store: ReturnType<typeof createStore>;
  suites: readonly Suite[];
}

/** Where the draft is saved, and what this tab last read or wrote there. Each save updates it in place. */
export interface DraftPlace {
  id: string;
  revision: number;
  /** The draft, its name and its unparsed text, compared by identity. */
  content: readonly unknown[];
  /** Whether it held work when it was opened. */
  hadWork: boolean;
}

/** Config, Input and Confirm. "Step" would be taken for a simulation's. */
export type Stage = 1 | 2 | 3;

export const stageAtom = atom<Stage>(1);
export const selectionAtom = atom<Selection>({});
/** The simulation that is being re-run. */
export const parentAtom = atom<{ id: string; name: string } | null>(null);
/** For the run; empty leaves it to the server. */
export const nameAtom = atom('');
/** The draft's machine; null until there is a draft. */
export const machineAtom = atom<Machine | null>(null);
export const placeAtom = atom<DraftPlace | null>(null);
/** Whether there is anything that opening the preset or the parent again would not bring back. */
export const hasWorkAtom = atom(
  (get) =>
    get(placeAtom)?.hadWork || get(hasHistoryAtom) || get(nameAtom) !== '' || get(typedJsonAtom) !== null,
);

/** Set once the draft is submitted or cancelled, so that nothing saves it again while the page is left. */
export const isFinishedAtom = atom(false);

/** What there is to say of how the input came to be there. */
export type LoadNotice =
  | { kind: 'rerun' }
  | { kind: 'restored' }
  | { kind: 'needs-steps'; name: string }
  | { kind: 'imported' | 'not-imported'; name: string; lines: string[] }
  | { kind: 'unreadable'; line: string };
export const loadNoticeAtom = atom<LoadNotice | null>(null);
