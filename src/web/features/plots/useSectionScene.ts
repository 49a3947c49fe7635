import { useMemo, useState } from 'react';
import type { FluxLines, FluxMap } from '../../../model/geometry/polylines';
import type { Machine } from '../../../model/machine';
import type { SectionOverlay } from '../../../render/sectionDescription';
import type { SectionScene } from '../../../render/sectionScene';
import { useNewestTask } from '../../ui/useNewest';
import { geometryWorker } from './workers';

type Plasmas = Pick<SectionScene, 'equilibrium' | 'overlays'>;

const NOTHING: Plasmas = { equilibrium: null, overlays: [] };

/** Has the worker contour a section's maps. The last result stays until the next is ready. */
export function useSectionScene(
  machine: Machine,
  map: FluxMap | null,
  overlays: readonly SectionOverlay[] = NOTHING.overlays,
): [Plasmas, Error | undefined] {
  const [drawn, setDrawn] = useState<{ machine: Machine; plasmas: Plasmas } | null>(null);
  const prepare = useMemo(
    () => async () => {
      const linesOf = (each: FluxMap): Promise<FluxLines> =>
        geometryWorker().fluxLines(each, machine.limiter);
      const [equilibrium, ...traced] = await Promise.all([
        map && linesOf(map).then((lines) => ({ map, lines })),
        ...overlays.map(async (each) => ({
          ...each,
          separatrix: each.map ? (await linesOf(each.map)).separatrix : null,
        })),
      ]);
      setDrawn({ machine, plasmas: { equilibrium, overlays: traced } });
      // Preparing maps faster than the screen shows them would only take time from the solver.
      if (map) await new Promise(requestAnimationFrame);
    },
    [machine, map, overlays],
  );
  const error = useNewestTask(prepare);
  return [drawn?.machine === machine ? drawn.plasmas : NOTHING, error];
}
