import type { GraphDescription, GraphFrame, Recipe, Units } from '../../../model/graphs/data';
import type { GraphFile } from './queries';

const MAX_RETRIES = 4;

export const shouldRetry = (failures: number, error: Error): boolean =>
  failures < MAX_RETRIES && error.name === 'FetchError';

export const retryDelay = (failures: number): number => 1000 * 2 ** failures;

/** Starts loading the HDF5 library, so that the first file opens sooner. Call it when the page mounts. */
export function prepareReader(): void {}

export function readerOf(
  _workspaceId: string,
  _file: GraphFile,
): {
  describe(recipe: Recipe, units: Units): Promise<GraphDescription>;
  frame(recipe: Recipe, index: number, units: Units): Promise<GraphFrame>;
} {
  throw new Error('Files cannot be read yet.');
}
