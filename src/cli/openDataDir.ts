import { openStore, type Store } from '../store/store';

export async function openDataDir(dataDir: string): Promise<Store> {
  return openStore(dataDir).catch((error: Error) => {
    throw new Error(`DATA_DIR "${dataDir}" cannot be used: ${error.message}`, { cause: error });
  });
}
