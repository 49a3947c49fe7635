import { useMemo, useState } from 'react';
import type { FluxLines, FluxMap } from '../../../model/geometry/polylines';
import type { Machine } from '../../../model/machine';
import type { SectionOverlay } from '../../../render/sectionDescription';
import type { SectionScene } from '../../../render/sectionScene';
import { useNewestTask } from '../../ui/useNewest';
import { geometryWorker } from './workers';

type Plasmas = Pick<SectionScene, 'equilibrium' | 'overlays'>;

const NOTHING: Plasmas = { equilibrium: null, overlays: [] };

let ahead: { values: Float32Array; lines: FluxLines } | undefined;

/** Takes a map's lines before it is shown, so that a section draws it in the render that brings it. */
export function provideLines(values: Float32Array, lines: FluxLines): void {
  ahead = { values, lines };
}

/** Null if the worker is needed. */
function plasmasAtHand(map: FluxMap | null, overlays: readonly SectionOverlay[]): Plasmas | null {
  if (!map || map.psi.values !== ahead?.values || overlays.some((each) => each.map)) return null;
  return {
    equilibrium: { map, lines: ahead.lines },
    overlays: overlays.map((each) => ({ ...each, separatrix: null })),
  };
}

/** Has the worker contour a section's maps. The last result stays until the next is ready. */
export function useSectionScene(
  machine: Machine,
  map: FluxMap | null,
  overlays: readonly SectionOverlay[] = NOTHING.overlays,
): [Plasmas, Error | undefined] {
  const [drawn, setDrawn] = useState<{ machine: Machine; plasmas: Plasmas } | null>(null);
  const atHand = useMemo(() => plasmasAtHand(map, overlays), [map, overlays]);
  const prepare = useMemo(
    () => async () => {
      if (atHand) return setDrawn({ machine, plasmas: atHand });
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
    [machine, map, overlays, atHand],
  );
  const error = useNewestTask(prepare);
  return [atHand ?? (drawn?.machine === machine ? drawn.plasmas : NOTHING), error];
}
