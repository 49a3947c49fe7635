import type { FileCheck } from '../graphs/fileCheck';
import type { Store } from '../store/store';
import type { Settings } from './settings';

/** Checks and indexes a local file, away from the API's thread. */
export type CheckFile = (path: string, signal: AbortSignal) => Promise<FileCheck>;

/** What the routes work with. */
export interface Context {
  settings: Settings;
  store: Store;
  checkFile: CheckFile;
  version: string;
  /** The folder of the built web app. */
  webRoot: string;
}
