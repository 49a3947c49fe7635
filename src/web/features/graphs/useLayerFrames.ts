import type { GraphDescription, Units } from '../../../graphs/data';
import type { Graph } from '../../../graphs/freeGraph';
import { coversTime, frameAt } from '../../../graphs/times';
import { isNetworkFailure, type Answer } from '../../ui/newest';
import { useNewest } from '../../ui/useNewest';
import { readFrame, type FileDescription } from '../graph-data';
import { useWorkspace } from '../workspaces';
import type { LayerFrames } from './describeLayers';
import type { SelectedFile } from './files';

export interface Layer {
  graph: Graph;
  described: FileDescription<SelectedFile>[];
}

export interface Snapshot {
  layers: LayerFrames[];
  failures: string[];
}

/** Layers are described in their default units, but a map may be read in another. */
function inUnits(description: GraphDescription, units: Units): GraphDescription {
  const { value } = description;
  return value && units.value
    ? { ...description, value: { ...value, unit: units.value, range: undefined } }
    : description;
}

/**
 * All layers at one moment, which arrive together. A file may keep fewer maps than boundaries, so each of its layers
 * is taken at the time of its nearest map: else the boundary would leave its flux line.
 */
export function useLayerFrames(
  primary: Layer,
  shown: readonly Layer[],
  time: number | undefined,
  units: Units,
): Answer<Snapshot> {
  const workspaceId = useWorkspace().id;

  function timeIn({ id }: SelectedFile): number | undefined {
    const times = primary.described.find(({ file }) => file.id === id)?.description?.times;
    return time !== undefined && times && times.length > 1 && coversTime(times, time)
      ? times[frameAt(times, time)]
      : time;
  }

  const wishes = shown.map(({ graph, described }) => ({
    graph,
    reads: described.flatMap(({ file, recipe, description }) => {
      if (!recipe || !description) return [];
      const [{ times }, at] = [description, timeIn(file)];
      if (times && at !== undefined && !coversTime(times, at)) return [];
      return { file, recipe, description, index: times && at !== undefined ? frameAt(times, at) : 0 };
    }),
  }));

  const key = wishes.map(({ reads }) =>
    reads.map(({ file, recipe, index }) => [file.id, file.colour, recipe, index]),
  );
  // The picture stays while a layer is switched on or off.
  return useNewest({ subject: primary.graph.id, moment: [key, units] }, async () => {
    const failures: string[] = [];
    const layers = await Promise.all(
      wishes.map(async ({ graph, reads }) => {
        const frames = reads.map(({ file, recipe, description, index }) =>
          readFrame(workspaceId, file, recipe, index, graph === primary.graph ? units : {}).then(
            (frame) => [{ file, description: inUnits(description, units), frame }],
            (error: Error) => {
              if (isNetworkFailure(error)) throw error;
              failures.push(`${graph.name} of ${file.label}: ${error.message}`);
              return [];
            },
          ),
        );
        return { graph, frames: (await Promise.all(frames)).flat() };
      }),
    );
    return { layers, failures };
  });
}
