import { useEffect, useMemo } from 'react';
import type { GraphDescription, GraphFrame } from '../../../graphs/data';
import type { Graph } from '../../../graphs/freeGraph';
import { coversTime, frameAt } from '../../../graphs/times';
import { answerTo } from '../../ui/newest';
import { useQueues } from '../../ui/useNewest';
import { useWorkspace } from '../workspaces';
import type { GraphFile } from './queries';
import { readerOf } from './readers';
import { useGraphDescriptions, type DescribeOptions, type FileDescription } from './useGraphDescriptions';
import { useSameItems } from './useSameItems';

/** Without either, the first frame. A graph without frames ignores both. */
interface FrameChoice {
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

/** Whether the time lies before or after all of a file's. */
export function isOutside({ times }: GraphDescription, { time, index }: FrameChoice): boolean {
  return typeof index !== 'number' && typeof time === 'number' && !!times && !coversTime(times, time);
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
  const unitsText = JSON.stringify(options.units ?? {});
  const subjects = useMemo(
    () => described.map(({ recipe }) => JSON.stringify(recipe) + unitsText),
    [described, unitsText],
  );
  // A slow file must not hold back the others.
  const [queues, outcomes] = useQueues<GraphFrame>(files.map(({ id }) => id));
  const wanted = useMemo(
    () => described.map(({ description }) => description && indexOf(description, { time, index })),
    [described, time, index],
  );

  useEffect(() => {
    described.forEach(({ file, recipe }, i) => {
      const frame = wanted[i];
      if (!enabled || !recipe || frame === undefined) return;
      queues[i].want({
        about: { subject: subjects[i], moment: String(frame) },
        run: () => readerOf(workspaceId, file).ask('frame', recipe, frame, JSON.parse(unitsText)),
      });
    });
    return () => queues.forEach((queue) => queue.want(null));
  }, [queues, workspaceId, described, subjects, unitsText, wanted, enabled]);

  return useSameItems(
    described.map((known, i): FileData<File> => {
      if (!known.description) return { ...known, isBehind: false, isOutside: false };
      const { result: frame, ...answer } = answerTo(
        { subject: subjects[i], moment: String(wanted[i]) },
        outcomes[i],
      );
      return {
        ...known,
        ...answer,
        status: answer.error ? 'failed' : frame ? 'ready' : 'loading',
        frame,
        retry: queues[i].retry,
        isOutside: isOutside(known.description, options),
      };
    }),
    (data) =>
      Object.values({ ...data, file: JSON.stringify(data.file), recipe: undefined, retry: undefined }),
  );
}
