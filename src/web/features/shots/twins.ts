import { uniqBy } from 'es-toolkit';
import type { Suite } from '../../../contracts/simulations';

/** Each twin's first suite. */
export const twinsOf = (suites: readonly Suite[] = []): Suite[] =>
  uniqBy(
    suites.filter(({ available }) => available),
    ({ digital_twin }) => digital_twin.id,
  );

export const twinOptions = (twins: readonly Suite[]): (readonly [string, string])[] =>
  twins.map(({ digital_twin: { id, name } }) => [id, name] as const);

/** @param fileIds the simulated one first */
export const overlayAddress = (workspaceId: string, fileIds: readonly string[]): string =>
  `/app/${workspaceId}/research/graphs?compare=1#${fileIds.join()}`;
