import type { Simulation } from '../../../contracts/simulations';

export const NEEDS_WRITE_ACCESS =
  'Only the owner and editors can start, rename, cancel or delete simulations.';

/** The graphs of one simulation's output, or of several overlaid where they differ; nothing unless each has a file. */
export function graphsAddress(
  workspaceId: string,
  ...simulations: (Simulation | undefined)[]
): string | undefined {
  const files = simulations.map((simulation) => simulation?.file?.id);
  const query = files.length > 1 ? '?differs=1' : '';
  return files.includes(undefined)
    ? undefined
    : `/app/${workspaceId}/research/graphs${query}#${files.join(',')}`;
}
