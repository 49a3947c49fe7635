import { useEffect, useMemo, useState, useSyncExternalStore } from 'react';
import type { GraphDescription, GraphFrame } from '../../../model/graphs/data';
import type { Graph } from '../../../model/graphs/freeGraph';
import { coversTime, frameAt } from '../../../model/graphs/times';
import { useWorkspace } from '../workspaces';
import { FrameFeeds } from './frameFeeds';
import type { GraphFile } from './queries';
import { readerOf } from './readers';
import { useGraphDescriptions, type DescribeOptions, type FileDescription } from './useGraphDescriptions';
import { useSameItems } from './useSameItems';

/** Without either, the first frame. A graph without frames ignores both. */
export interface FrameChoice {
  /** In seconds, or in the slider's own unit where that is no time. Each file gives its nearest frame. */
  time?: number | null;
  /** The same index in every file, or its last. It counts before `time`. */
  index?: number | null;
}

export interface FileData<File extends GraphFile = GraphFile> extends FileDescription<File> {
  /** Present when `status` is `ready`. Its arrays must not be transferred: `readFrame` gives some that may. */
  frame?: GraphFrame;
  /** The frame is an earlier one, and the one asked for is on its way. Playback can wait on this. */
  isBehind: boolean;
  /** The time lies before or after all of this file's, so the frame is its first or last. */
  isOutside: boolean;
}

export function indexOf({ times }: GraphDescription, { time, index }: FrameChoice): number {
  if (!times) return 0;
  if (typeof index === 'number') return Math.max(0, Math.min(Math.round(index), times.length - 1));
  return typeof time === 'number' ? frameAt(times, time) : 0;
}

/**
 * Each file's description and frame of a graph. While a frame loads the last one stays, and frames that are
 * overtaken by a newer wish are never read. The list stays the same until something in it changes.
 */
export function useGraphData<File extends GraphFile>(
  graph: Graph,
  files: readonly File[],
  options: DescribeOptions & FrameChoice = {},
): FileData<File>[] {
  const workspaceId = useWorkspace().id;
  const { time, index, enabled = true } = options;
  const described = useGraphDescriptions(graph, files, options);
  const [feeds] = useState(() => new FrameFeeds());
  const states = useSyncExternalStore(feeds.subscribe, feeds.snapshot);
  const unitsText = JSON.stringify(options.units ?? {});
  const keys = useMemo(
    () => described.map(({ recipe }) => JSON.stringify(recipe) + unitsText),
    [described, unitsText],
  );

  useEffect(() => {
    const wishes = described.flatMap(({ file, recipe, description }, i) => {
      if (!enabled || !recipe || !description) return [];
      const wanted = indexOf(description, { time, index });
      const read = (): Promise<GraphFrame> =>
        readerOf(workspaceId, file).ask('frame', recipe, wanted, JSON.parse(unitsText));
      return { fileId: file.id, key: keys[i], index: wanted, read };
    });
    feeds.keepOnly(described.map(({ file }) => file.id));
    feeds.want(wishes);
    return () => feeds.want([]);
  }, [feeds, workspaceId, described, keys, unitsText, time, index, enabled]);

  return useSameItems(
    described.map((known, i): FileData<File> => {
      const { file, description } = known;
      if (!description) return { ...known, isBehind: false, isOutside: false };
      const state = states.get(file.id);
      const { frame, error, retries = 0 } = state?.key === keys[i] ? state : {};
      const { times } = description;
      return {
        ...known,
        status: error ? 'failed' : frame ? 'ready' : 'loading',
        frame,
        error,
        retries,
        retry: () => feeds.retry(file.id),
        isBehind: frame !== undefined && frame.index !== indexOf(description, options),
        isOutside:
          typeof index !== 'number' && typeof time === 'number' && !!times && !coversTime(times, time),
      };
    }),
    (data) =>
      Object.values({ ...data, file: JSON.stringify(data.file), recipe: undefined, retry: undefined }),
  );
}
