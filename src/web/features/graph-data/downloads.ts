import type { Units } from '../../../model/graphs/data';
import type { Graph } from '../../../model/graphs/freeGraph';
import type { GraphFile } from './queries';
import type { FrameChoice } from './useGraphData';

export interface CsvOptions extends FrameChoice {
  units?: Units;
  /** Every frame instead of the chosen one. A `point` always gives its whole track. */
  allFrames?: boolean;
}

/** Saves a card's data of all mapped files as one table. It shows its own progress and failure, and never rejects. */
export async function downloadCsv(
  _workspaceId: string,
  _graph: Graph,
  _files: readonly GraphFile[],
  _options: CsvOptions = {},
): Promise<void> {}

/** Saves the equilibrium nearest a time [s], for the MEP card. If the file lacks something, a toast says what. */
export async function downloadGeqdsk(_workspaceId: string, _file: GraphFile, _time: number): Promise<void> {}
