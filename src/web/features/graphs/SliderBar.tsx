import { chakra } from '@chakra-ui/react';
import { Link2, Link2Off, Pause, Play } from 'lucide-react';
import { memo, useEffect, useRef, type CSSProperties, type ReactElement } from 'react';
import { useTypedNumber } from '../../ui/useTypedNumber';
import { indexAtOrAbove, pointText } from './timePoints';
import { usePointIndex, useSliderControls, type SliderControls, type Track } from './useSlider';

const STEP_KEYS: Record<string, number> = { ArrowLeft: -1, ArrowRight: 1 };
const SHIFT_FACTOR = 10;
const TAKE_KEYS = 'input[type=range], [data-plot-area], [role=dialog]';

const THUMB = { appearance: 'none', boxSize: '3', rounded: 'full', border: 'none', bg: 'colorPalette.solid' };
// Every bar changes when playback starts, and at each frame. So their parts are plain elements, and all their
// states are styled here at once: a rule added later would have the browser restyle the whole page.
const Bar = chakra('div', {
  base: {
    position: 'relative',
    display: 'flex',
    alignItems: 'center',
    gap: '1.5',
    h: '30px',
    px: '1.5',
    flexShrink: 0,
    borderTopWidth: '1px',
    borderColor: 'border.muted',
    color: 'fg.muted',
    fontSize: 'xs',
    fontVariantNumeric: 'tabular-nums',
    whiteSpace: 'nowrap',
    '& :is(input, button)': { h: '6', rounded: 'sm', focusVisibleRing: 'outside' },
    '& button': {
      display: 'grid',
      placeItems: 'center',
      w: '6',
      flexShrink: 0,
      cursor: 'pointer',
      _hover: { bg: 'bg.muted' },
      _disabled: { opacity: 0.4, cursor: 'default' },
    },
    '& button[data-play]': { color: 'colorPalette.fg' },
    '& button[aria-pressed=false]': { color: 'orange.fg', bg: 'orange.subtle' },
    '& input[type=range]': {
      appearance: 'none',
      flex: '1',
      minW: '0',
      cursor: 'pointer',
      background: `linear-gradient(to right, {colors.colorPalette.solid} var(--played),
        {colors.bg.emphasized} var(--played)) center / 100% 3px no-repeat`,
      '&::-webkit-slider-thumb': THUMB,
      '&::-moz-range-thumb': THUMB,
    },
    '& input[type=text]': {
      w: '4.5rem',
      px: '1.5',
      borderWidth: '1px',
      bg: 'transparent',
      color: 'fg',
      textAlign: 'end',
      _invalid: { borderColor: 'border.error', outlineColor: 'border.error' },
    },
    '& [role=alert]': {
      position: 'absolute',
      bottom: '100%',
      insetX: '0',
      px: '2',
      py: '1',
      bg: 'bg.error',
      color: 'fg.error',
      textAlign: 'end',
      whiteSpace: 'normal',
    },
  },
});

/** Space plays, and the arrows step, ten at a time with Shift. */
function onPlaybackKey(event: KeyboardEvent, controls: SliderControls): void {
  if (event.ctrlKey || event.metaKey || event.altKey || !(event.target as Element).matches(TAKE_KEYS)) return;
  if (event.key in STEP_KEYS) controls.step(STEP_KEYS[event.key] * (event.shiftKey ? SHIFT_FACTOR : 1));
  else if (event.key !== ' ') return;
  else if (!event.repeat) controls.togglePlay();
  event.preventDefault();
}

function Inputs({ track, controls }: { track: Track; controls: SliderControls }): ReactElement {
  const { points, label, unit, scale } = track;
  const index = usePointIndex(track);
  const text = pointText(points, index, scale);
  const valueText = `${text} ${unit}`.trim();
  const name = unit ? `${label} in ${unit}` : `${label} value`;
  const { input, complaint } = useTypedNumber({
    label: name,
    value: Number(text),
    show: () => text,
    // It goes to a point at or above what is typed, so a part of a number would move it for nothing.
    waits: true,
    step: 0,
    onChange: (value) => controls.seek(indexAtOrAbove(points, value / scale)),
  });

  return (
    <>
      <input
        type="range"
        aria-label={label}
        aria-valuetext={valueText}
        max={points.length - 1}
        value={index}
        onChange={({ target }) => controls.seek(target.valueAsNumber)}
        style={{ '--played': `${(100 * index) / Math.max(1, points.length - 1)}%` } as CSSProperties}
      />
      <input
        type="text"
        aria-label={name}
        aria-invalid={complaint !== undefined}
        {...input}
        onFocus={({ target }) => {
          if (controls.isPlaying) controls.togglePlay();
          target.select();
        }}
      />
      {complaint && (
        <div role="alert">
          {label} is still {valueText}. {complaint}
        </div>
      )}
    </>
  );
}

export const SliderBar = memo(function SliderBar({ track }: { track: Track }): ReactElement {
  const controls = useSliderControls(track);
  const { isPlaying, isShared } = controls;
  const bar = useRef<HTMLDivElement>(null);
  useEffect(() => {
    const listening = new AbortController();
    const view = bar.current!.closest<HTMLElement>('section, [role=dialog]');
    view?.addEventListener('keydown', (event) => onPlaybackKey(event, controls), {
      signal: listening.signal,
    });
    return () => listening.abort();
  }, [controls]);
  const action = isPlaying ? 'Pause' : 'Play';
  return (
    <Bar ref={bar} role="group" aria-label="Playback">
      <button
        type="button"
        aria-label={action}
        title={`${action} (Space)`}
        data-play
        disabled={track.points.length < 2}
        onClick={controls.togglePlay}
      >
        {isPlaying ? <Pause size={14} /> : <Play size={14} />}
      </button>
      <Inputs track={track} controls={controls} />
      <span>{track.isTime ? track.unit : track.unit || track.label}</span>
      {track.isTime && (
        <button
          type="button"
          aria-label="Follow the shared time"
          aria-pressed={isShared}
          title={
            isShared
              ? 'Follows the shared time. Click to give it its own.'
              : 'Has its own time. Click to follow the shared one.'
          }
          onClick={controls.toggleShared}
        >
          {isShared ? <Link2 size={14} /> : <Link2Off size={14} />}
        </button>
      )}
    </Bar>
  );
});
