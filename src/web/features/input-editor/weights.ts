// QLKNN's weights, as this browser keeps them once the user has given the file.
import { atom } from 'jotai';
import { recall, remember } from '../../ui/browserStorage';
import { usesNetwork } from '../../../formats/nsfsim/runRequest';

const KEY = 'qlknnWeights.1';

const givenAtom = atom<string | undefined>(undefined);

/** In base 64. */
export const weightsAtom = atom(
  (get) => get(givenAtom) ?? recall(KEY),
  (_get, set, weights: string): void => {
    set(givenAtom, weights);
    remember(KEY, weights);
  },
);

/** They are large, so they go only with an input that needs them. */
export const weightsFor = (
  input: Parameters<typeof usesNetwork>[0] | null,
  weights: string | undefined,
): string | undefined => (input && usesNetwork(input) ? weights : undefined);
