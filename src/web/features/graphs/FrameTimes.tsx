import type { CSSProperties, ReactElement } from 'react';
import type { FileData } from '../graph-data';
import type { SelectedFile } from './files';
import { momentText } from './momentText';
import { Swatch } from './Swatch';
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

interface FramesProps {
  track: Track;
  data: FileData<SelectedFile>[];
}

const OVER_PLOT: CSSProperties = {
  ...CAPTION,
  position: 'absolute',
  left: 0,
  bottom: 0,
  background: 'var(--chakra-colors-bg-panel)',
  // It fades in late, so that a quick answer shows no flicker.
  animation: 'fade-in 150ms 300ms backwards',
};

/** Marks a frame that stays while the slider's own is read. */
export function EarlierFrame({ track, data }: FramesProps): ReactElement | null {
  const earlier = data.find(({ isBehind, isOutside }) => isBehind && !isOutside)?.frame;
  if (!earlier) return null;
  return <div style={OVER_PLOT}>Loading… This is still {momentText(track, earlier.time!)}.</div>;
}

/** Each file shows its nearest frame. Where the files' times differ, this says which that is. */
export function FrameTimes({ track, data }: FramesProps): ReactElement | null {
  const timed = data.filter(({ description }) => description?.times);
  if (timed.length < 2 || timed.every(({ description }) => description!.times!.length >= track.points.length))
    return null;
  return (
    <div style={CAPTION}>
      {timed.map(({ file, frame, isOutside }) => (
        <span key={file.id} title={file.label}>
          <Swatch colour={file.colour} />{' '}
          {isOutside ? 'no data here' : frame && momentText(track, frame.time!)}
        </span>
      ))}
    </div>
  );
}
