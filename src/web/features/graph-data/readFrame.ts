import type { GraphFrame, Recipe, Units } from '../../../graphs/data';
import type { GraphFile } from './queries';
import { readerOf } from './readers';

/** One frame, outside React. Its arrays are the caller's own, to keep or transfer. `recipe` is in a `FileDescription`. */
export function readFrame(
  workspaceId: string,
  file: GraphFile,
  recipe: Recipe,
  index = 0,
  units: Units = {},
): Promise<GraphFrame> {
  return readerOf(workspaceId, file).ask('frame', recipe, index, units);
}
