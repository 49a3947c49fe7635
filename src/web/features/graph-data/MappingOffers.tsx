import type { ReactElement } from 'react';
import type { GraphFile } from './queries';

/** For above the cards: a notice for each selected file that an earlier file's mapping fits. Mostly nothing. */
export function MappingOffers(_props: { files: readonly GraphFile[] }): ReactElement | null {
  return null;
}
