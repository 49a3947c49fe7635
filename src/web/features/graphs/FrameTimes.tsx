import type { CSSProperties, ReactElement } from 'react';
import type { FileData } from '../graph-data';
import type { SelectedFile } from './files';
import { Swatch } from './Swatch';
import { nearestIndex, pointText } from './timePoints';
import type { Track } from './useSlider';

/** A line of small print under a plot. It changes at every frame, so it is a plain element. */
export const CAPTION: CSSProperties = {
  display: 'flex',
  alignItems: 'center',
  gap: 12,
  flexShrink: 0,
  height: 20,
  padding: '0 10px',
  overflow: 'hidden',
  whiteSpace: 'nowrap',
  fontSize: 12,
  fontVariantNumeric: 'tabular-nums',
  color: 'var(--chakra-colors-fg-muted)',
};

/** Each file shows its nearest frame. Where the files' times differ, this says which that is. */
export function FrameTimes({
  track,
  data,
}: {
  track: Track;
  data: FileData<SelectedFile>[];
}): ReactElement | null {
  const timed = data.filter(({ description }) => description?.times);
  if (timed.length < 2 || timed.every(({ description }) => description!.times!.length >= track.points.length))
    return null;
  const { points, scale, unit } = track;
  return (
    <div style={CAPTION}>
      {timed.map(({ file, frame, isOutside }) => (
        <span key={file.id} title={file.label}>
          <Swatch colour={file.colour} />{' '}
          {isOutside
            ? 'no data here'
            : frame && `${pointText(points, nearestIndex(points, frame.time!), scale)} ${unit}`}
        </span>
      ))}
    </div>
  );
}
