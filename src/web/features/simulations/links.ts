import type { Simulation } from '../../../model/api/simulations';

export const NEEDS_WRITE_ACCESS = 'Only the owner and editors can start, cancel or delete simulations.';

export const wizardAddress = (workspaceId: string): string => `/app/${workspaceId}/simulations/new`;

/** The graphs of one simulation's output, or of several overlaid; nothing unless each has a file. */
export function graphsAddress(
  workspaceId: string,
  ...simulations: (Simulation | undefined)[]
): string | undefined {
  const files = simulations.map((simulation) => simulation?.file?.id);
  return files.includes(undefined) ? undefined : `/app/${workspaceId}/research/graphs#${files.join(',')}`;
}
