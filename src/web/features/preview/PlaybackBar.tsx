import { chakra, Flex, IconButton, Span, type FlexProps } from '@chakra-ui/react';
import { useAnimationFrame } from 'framer-motion';
import { atom, useAtom, useAtomValue, useSetAtom, useStore } from 'jotai';
import { ChevronLeft, ChevronRight, Pause, Play, SkipBack, SkipForward } from 'lucide-react';
import { useRef, type CSSProperties, type ReactElement } from 'react';
import { Hint } from '../../ui/Hint';
import { Select } from '../../ui/Select';
import {
  chosenStepAtom,
  isPlayingAtom,
  lastStepAtom,
  newestStepAtom,
  recordingAtom,
  seekAtom,
  stepAtom,
  togglePlayAtom,
} from './atoms';
import { LimitMarks } from './LimitMarks';
import { formatTime } from './time';

const SPEEDS = [0.25, 0.5, 1, 2, 4];
/** At normal speed a run plays in this many seconds, unless that would show too few steps a second. */
const PLAY_SECONDS = 8;
const FEWEST_STEPS_A_SECOND = 5;
/** A longer wait between screen refreshes is a hidden tab or a stall, not time to play through [ms]. */
const LONGEST_TICK = 250;

const speedAtom = atom(1);
const canPlayAtom = atom((get) => get(lastStepAtom) > 0);

/** Moves the cursor while it is mounted. It skips steps as needed, and never blends them. */
function PlaybackClock(): null {
  const store = useStore();
  const clock = useRef({ time: NaN, owed: 0 });
  useAnimationFrame((time) => {
    const elapsed = Math.min(time - clock.current.time || 0, LONGEST_TICK) / 1000;
    const lastStep = store.get(lastStepAtom);
    const rate = store.get(speedAtom) * Math.max(FEWEST_STEPS_A_SECOND, lastStep / PLAY_SECONDS);
    const owed = clock.current.owed + rate * elapsed;
    clock.current = { time, owed: owed % 1 };
    if (!store.get(isPlayingAtom)) return;
    const step = Math.min(store.get(stepAtom) + Math.floor(owed), store.get(newestStepAtom));
    if (step < lastStep) store.set(chosenStepAtom, step);
    else store.set(seekAtom, step);
  });
  return null;
}

const THUMB = {
  appearance: 'none',
  boxSize: '3.5',
  rounded: 'full',
  border: 'none',
  bg: 'colorPalette.solid',
};
const Slider = chakra('input', {
  base: {
    appearance: 'none',
    w: 'full',
    h: '6',
    rounded: 'sm',
    cursor: 'pointer',
    focusVisibleRing: 'outside',
    // What has been played, what has been solved, and what is yet to come.
    background: `linear-gradient(to right,
      {colors.colorPalette.solid} var(--played), {colors.colorPalette.emphasized} var(--played) var(--solved),
      {colors.bg.emphasized} var(--solved)) center / 100% 4px no-repeat`,
    '&::-webkit-slider-thumb': THUMB,
    '&::-moz-range-thumb': THUMB,
    _disabled: { opacity: 0.4, cursor: 'default' },
  },
});

function Scrubber(): ReactElement {
  const input = useAtomValue(recordingAtom)?.request.input;
  const step = useAtomValue(stepAtom);
  const newestStep = useAtomValue(newestStepAtom);
  const lastStep = useAtomValue(lastStepAtom);
  const seek = useSetAtom(seekAtom);
  const share = (of: number): string => `${(100 * of) / Math.max(1, lastStep)}%`;
  const timeAt = (at: number): string => (input ? formatTime(at, input.time_step, input.steps_num) : '–');
  // As wide as at the last step, so that the slider keeps its length.
  const fixedWidth = (text: string): CSSProperties => ({
    minWidth: `${text.length}ch`,
    textAlign: 'right',
    whiteSpace: 'nowrap',
  });
  return (
    <>
      <Flex position="relative" flex="1" minW="24">
        <Slider
          type="range"
          aria-label="Time"
          aria-valuetext={`${timeAt(step)}, step ${step}`}
          max={lastStep}
          value={step}
          disabled={lastStep === 0}
          onChange={({ target }) => seek(target.valueAsNumber)}
          style={{ '--played': share(step), '--solved': share(newestStep) } as CSSProperties}
        />
        <LimitMarks />
      </Flex>
      {input && (
        <>
          <span style={{ ...fixedWidth(`${timeAt(lastStep)}.`), fontWeight: 500 }}>{timeAt(step)}</span>
          <Span hideBelow="sm" color="fg.muted" style={fixedWidth(`step${lastStep}`)}>
            step {step}
          </Span>
        </>
      )}
    </>
  );
}

export function PlaybackBar(layout: FlexProps): ReactElement {
  const store = useStore();
  const isPlaying = useAtomValue(isPlayingAtom);
  const canPlay = useAtomValue(canPlayAtom);
  const [speed, setSpeed] = useAtom(speedAtom);
  const seekBy = (steps: number) => () => store.set(seekAtom, store.get(stepAtom) + steps);
  const buttons = [
    { label: 'First step', shortcut: 'Home', icon: <SkipBack />, act: seekBy(-Infinity) },
    { label: 'Previous step', shortcut: '←', icon: <ChevronLeft />, act: seekBy(-1) },
    {
      label: isPlaying ? 'Pause' : 'Play',
      shortcut: 'Space',
      icon: isPlaying ? <Pause /> : <Play />,
      act: () => store.set(togglePlayAtom),
      isMain: true,
    },
    { label: 'Next step', shortcut: '→', icon: <ChevronRight />, act: seekBy(1) },
    { label: 'Last step', shortcut: 'End', icon: <SkipForward />, act: seekBy(Infinity) },
  ];
  return (
    <Flex
      role="group"
      aria-label="Playback"
      align="center"
      columnGap="3"
      wrap="wrap"
      fontSize="xs"
      {...layout}
    >
      {isPlaying && <PlaybackClock />}
      <Flex>
        {buttons.map(({ label, shortcut, icon, act, isMain }) => (
          <Hint key={shortcut} text={label} shortcut={shortcut}>
            <IconButton
              aria-label={label}
              size="xs"
              variant={isMain ? 'subtle' : 'ghost'}
              colorPalette={isMain ? undefined : 'gray'}
              disabled={!canPlay}
              onClick={act}
            >
              {icon}
            </IconButton>
          </Hint>
        ))}
      </Flex>
      <Scrubber />
      <Select
        label="Playback speed"
        size="xs"
        w="4.5rem"
        hideBelow="sm"
        disabled={!canPlay}
        fieldStyle={{ h: '7' }}
        value={speed}
        options={SPEEDS.map((each) => [each, `${each}×`])}
        onChange={setSpeed}
      />
    </Flex>
  );
}
