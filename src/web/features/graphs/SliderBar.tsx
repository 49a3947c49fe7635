import { Flex, IconButton } from '@chakra-ui/react';
import { Link2, Link2Off, Pause, Play } from 'lucide-react';
import { memo, useState, type CSSProperties, type KeyboardEvent, type ReactElement } from 'react';
import { Hint } from '../../ui/Hint';
import { parseNumber } from '../../ui/numberText';
import { indexAtOrAbove, pointText } from './timePoints';
import { usePointIndex, useSliderControls, type SliderControls, type Track } from './useSlider';

export const SLIDER_HEIGHT = '30px';
const STEP_KEYS: Record<string, number> = { ArrowLeft: -1, ArrowRight: 1 };
const SHIFT_FACTOR = 10;

const THUMB = { appearance: 'none', boxSize: '3', rounded: 'full', border: 'none', bg: 'colorPalette.solid' };
// The inputs change at every frame of playback, so they are plain elements, styled from the bar.
const INPUT_STYLES = {
  '& input': { h: '6', rounded: 'sm', focusVisibleRing: 'outside' },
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
  '& input[type=text]': { w: '4.5rem', px: '1.5', borderWidth: '1px', bg: 'transparent', textAlign: 'end' },
};

/** Space plays, and the arrows step, ten at a time with Shift. */
export function onPlaybackKey(event: KeyboardEvent, controls: SliderControls): void {
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  if (event.key in STEP_KEYS) controls.step(STEP_KEYS[event.key] * (event.shiftKey ? SHIFT_FACTOR : 1));
  else if (event.key !== ' ') return;
  else if (!event.repeat) controls.togglePlay();
  event.preventDefault();
}

function Inputs({ track, controls }: { track: Track; controls: SliderControls }): ReactElement {
  const { points, label, unit, scale } = track;
  const index = usePointIndex(track);
  const [typed, setTyped] = useState<string | null>(null);
  const text = pointText(points, index, scale);

  function commit(): void {
    const value = typed === null ? NaN : parseNumber(typed);
    // What is shown is rounded, and typing it again must not move on.
    if (!Number.isNaN(value) && typed !== text) controls.seek(indexAtOrAbove(points, value / scale));
    setTyped(null);
  }

  return (
    <>
      <input
        type="range"
        aria-label={label}
        aria-valuetext={`${text} ${unit}`.trim()}
        max={points.length - 1}
        value={index}
        onChange={({ target }) => controls.seek(target.valueAsNumber)}
        onKeyDown={(event) => onPlaybackKey(event, controls)}
        style={{ '--played': `${(100 * index) / Math.max(1, points.length - 1)}%` } as CSSProperties}
      />
      <input
        type="text"
        aria-label={unit ? `${label} in ${unit}` : `${label} value`}
        autoComplete="off"
        spellCheck={false}
        value={typed ?? text}
        onFocus={({ target }) => {
          if (controls.isPlaying) controls.togglePlay();
          target.select();
        }}
        onChange={({ target }) => setTyped(target.value)}
        onBlur={commit}
        onKeyDown={({ key }) => (key === 'Enter' ? commit() : key === 'Escape' && setTyped(null))}
      />
    </>
  );
}

export const SliderBar = memo(function SliderBar({ track }: { track: Track }): ReactElement {
  const controls = useSliderControls(track);
  const { isPlaying, isShared } = controls;
  const action = isPlaying ? 'Pause' : 'Play';
  return (
    <Flex
      role="group"
      aria-label="Playback"
      align="center"
      gap="1.5"
      h={SLIDER_HEIGHT}
      px="1.5"
      flexShrink="0"
      borderTopWidth="1px"
      borderColor="border.muted"
      fontSize="xs"
      fontVariantNumeric="tabular-nums"
      css={INPUT_STYLES}
    >
      <Hint text={action} shortcut="Space">
        <IconButton
          aria-label={action}
          size="2xs"
          variant={isPlaying ? 'subtle' : 'ghost'}
          disabled={track.points.length < 2}
          onClick={controls.togglePlay}
        >
          {isPlaying ? <Pause /> : <Play />}
        </IconButton>
      </Hint>
      <Inputs track={track} controls={controls} />
      <Flex color="fg.muted" whiteSpace="nowrap">
        {track.isTime ? track.unit : track.unit || track.label}
      </Flex>
      {track.isTime && (
        <Hint
          text={
            isShared
              ? 'Follows the shared time. Click to give it its own.'
              : 'Has its own time. Click to follow the shared one.'
          }
        >
          <IconButton
            aria-label="Follow the shared time"
            aria-pressed={isShared}
            size="2xs"
            variant={isShared ? 'ghost' : 'subtle'}
            colorPalette={isShared ? 'gray' : 'orange'}
            color={isShared ? 'fg.muted' : undefined}
            onClick={controls.toggleShared}
          >
            {isShared ? <Link2 /> : <Link2Off />}
          </IconButton>
        </Hint>
      )}
    </Flex>
  );
});
