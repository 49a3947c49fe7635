import { Badge, Button, Span } from '@chakra-ui/react';
import { useAnimationFrame } from 'framer-motion';
import { useAtom, useAtomValue, useSetAtom, useStore } from 'jotai';
import { Pause } from 'lucide-react';
import { startTransition, useEffect, useRef, type ReactElement } from 'react';
import { Select } from '../../ui/Select';
import { cursorsAtom, pauseAllAtom, playingAtom, playingCountAtom, speedAtom } from './clocks';
import { nearestIndex } from './timePoints';

const SPEEDS = [0.25, 0.5, 1, 2, 4];
/** At normal speed a slider plays in this many seconds, within these many points a second. */
const PLAY_SECONDS = 8;
const FEWEST_POINTS_A_SECOND = 5;
/** A longer wait between screen refreshes is a hidden tab or a stall, not time to play through [ms]. */
const LONGEST_TICK = 250;

/** Moves the running clocks while it is mounted. It skips points as needed, and wraps at the end. */
function Ticker(): null {
  const store = useStore();
  const lastTime = useRef(NaN);
  const owed = useRef(new Map<string, number>());
  useAnimationFrame((time) => {
    const seconds = Math.min(time - lastTime.current || 0, LONGEST_TICK) / 1000;
    lastTime.current = time;
    for (const [clock, points] of store.get(playingAtom)) {
      const rate = store.get(speedAtom) * Math.max(FEWEST_POINTS_A_SECOND, points.length / PLAY_SECONDS);
      const steps = (owed.current.get(clock) ?? 0) + rate * seconds;
      owed.current.set(clock, steps % 1);
      if (steps < 1) continue;
      const cursors = store.get(cursorsAtom);
      const [index, last] = [nearestIndex(points, cursors[clock]), points.length - 1];
      const next = index === last ? 0 : Math.min(last, index + Math.floor(steps));
      // As a transition, React draws the cards in slices of a few milliseconds.
      startTransition(() => store.set(cursorsAtom, { ...cursors, [clock]: points[next] }));
    }
  });
  return null;
}

export function SpeedSelect(): ReactElement {
  const [speed, setSpeed] = useAtom(speedAtom);
  const options = SPEEDS.map((each) => [each, `Speed ${each}×`] as const);
  return <Select isQuiet label="Playback speed" value={speed} options={options} onChange={setSpeed} />;
}

export function PauseAllButton(): ReactElement {
  const count = useAtomValue(playingCountAtom);
  const pauseAll = useSetAtom(pauseAllAtom);
  return (
    <Button
      size="sm"
      variant="outline"
      colorPalette="gray"
      bg="bg.panel"
      disabled={count === 0}
      onClick={pauseAll}
    >
      <Pause /> Pause all
      <Badge
        data-active={count > 0 || undefined}
        colorPalette="gray"
        css={{ '&[data-active]': { bg: 'brand.solid', color: 'brand.contrast' } }}
      >
        {count}
      </Badge>
      <Span srOnly>playing</Span>
    </Button>
  );
}

export function Playback(): ReactElement | null {
  const isPlaying = useAtomValue(playingCountAtom) > 0;
  const pauseAll = useSetAtom(pauseAllAtom);
  // Once its last card has gone, a clock stops rather than waiting to run again.
  useEffect(() => {
    if (!isPlaying) pauseAll();
  }, [isPlaying, pauseAll]);
  return isPlaying ? <Ticker /> : null;
}
