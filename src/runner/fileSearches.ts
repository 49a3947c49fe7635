import { ApiError } from '../contracts/errors';
import { AUTO_MAP_VERSION } from '../graphs/mapping';
import type { FileRow } from '../store/files';
import { storeAutoMap } from '../store/graphMappings';
import type { Store } from '../store/store';
import { MINUTE } from '../store/time';
import type { AskFile } from './fileReaders';

/** After this, a request gets the graphs that have been found, and the next one goes on. */
const LONGEST_SEARCH_MS = 2 * MINUTE;

/**
 * Finishes the search for a file's graphs, if an earlier release made it or its uploader could not wait. Only a
 * search that reached its end counts as done.
 */
export function fileSearches(store: Store, ask: AskFile): (file: FileRow) => Promise<void> {
  const running = new Map<string, Promise<void>>();

  /** In turns, between which other files are read and what has been found is stored. */
  async function search(file: FileRow): Promise<void> {
    try {
      for (const end = performance.now() + LONGEST_SEARCH_MS; performance.now() < end;) {
        const found = await ask(file, 'autoMap');
        const isStored = await store.transaction((db) => storeAutoMap(db, file.id, found));
        if (found.complete || !isStored) return;
      }
    } catch (error) {
      // The mappings that the file already has are still of use.
      if (!(error instanceof ApiError && error.status === 400)) throw error;
    } finally {
      running.delete(file.id);
    }
  }

  return async (file) => {
    if (file.auto_map_version >= AUTO_MAP_VERSION) return;
    if (!running.has(file.id)) running.set(file.id, search(file));
    await running.get(file.id);
  };
}
