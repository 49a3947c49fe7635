// Says which moment a picture or a table is of.
import { uniq } from 'es-toolkit';
import type { FileFrame } from './describePlot';
import { nearestIndex, pointText } from './timePoints';
import type { Track } from './useSlider';

/** "12.5 ms", or for a slider that is no time "channel 3". */
export function momentText({ points, scale, unit, label, isTime }: Track, value: number): string {
  const number = pointText(points, nearestIndex(points, value), scale);
  return [!isTime && label, number, unit].filter(Boolean).join(' ');
}

export function atMoment(title: string, track: Track | null, value: number | undefined): string {
  return track && value !== undefined ? `${title} at ${momentText(track, value)}` : title;
}

/** With the time of the frames themselves, which is the slider's only for some of the files. */
export function titleOfFrames(title: string, track: Track | null, frames: readonly FileFrame[]): string {
  const timed = frames.flatMap(({ file, frame: { time } }) =>
    track && time !== null && Number.isFinite(time)
      ? { label: file.label, moment: momentText(track, time) }
      : [],
  );
  const moments = uniq(timed.map(({ moment }) => moment));
  if (moments.length === 0) return title;
  const each = timed.map(({ label, moment }) => `${moment} (${label})`);
  return `${title} at ${(moments.length === 1 ? moments : each).join(', ')}`;
}
