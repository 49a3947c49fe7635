import { atom } from 'jotai';
import type { Machine } from '../../../model/machine';
import type { Selection } from './selection';

/** Config, Input and Confirm. "Step" would be taken for a simulation's. */
export type Stage = 1 | 2 | 3;

export const stageAtom = atom<Stage>(1);
export const selectionAtom = atom<Selection>({});
/** The simulation that is being re-run. */
export const parentIdAtom = atom<string | null>(null);
/** The draft's machine; null until there is a draft. */
export const machineAtom = atom<Machine | null>(null);

/** Set once the draft is submitted or cancelled, so that nothing saves it again while the page is left. */
export const isFinishedAtom = atom(false);

/** What there is to say of how the input came to be there. */
export type LoadNotice =
  | { kind: 'rerun' }
  | { kind: 'restored' }
  | { kind: 'needs-steps'; name: string }
  | { kind: 'unreadable'; line: string };
export const loadNoticeAtom = atom<LoadNotice | null>(null);
