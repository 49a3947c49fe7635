import { atom, useAtomValue, useSetAtom, useStore } from 'jotai';
import { useEffect, useMemo } from 'react';
import {
  clockOf,
  cursorsAtom,
  pauseAtom,
  playAtom,
  playingAtom,
  pointIndexAtom,
  rejoinAtom,
  seekAtom,
  slidersAtom,
} from './clocks';
import type { Points } from './timePoints';
import { SHARED_CLOCK } from './view';

/** What a card's slider runs over. */
export interface Track {
  /** The graph's key. */
  key: string;
  /** In seconds, if `isTime`. There is at least one. */
  points: Points;
  isTime: boolean;
  /** Where it stands until it is moved. */
  start: number;
  label: string;
  /** The unit shown, and what takes a point to it. */
  unit: string;
  scale: number;
}

/** 0 for a graph without a slider. */
export function usePointIndex(track: Track | null): number {
  return useAtomValue(
    useMemo(
      () => (track ? pointIndexAtom(track.key, track.isTime, track.points, track.start) : atom(0)),
      [track],
    ),
  );
}

export interface SliderControls {
  isPlaying: boolean;
  isShared: boolean;
  seek(index: number): void;
  step(points: number): void;
  togglePlay(): void;
  toggleShared(): void;
}

/** It stays the same while the slider moves, so that the buttons are not drawn again at every frame. */
export function useSliderControls({ key, isTime, points, start }: Track): SliderControls {
  const store = useStore();
  const clock = useAtomValue(
    useMemo(() => atom((get) => clockOf(key, isTime, get(cursorsAtom))), [key, isTime]),
  );
  const isPlaying = useAtomValue(playingAtom).has(clock);
  return useMemo(() => {
    const index = (): number => store.get(pointIndexAtom(key, isTime, points, start));
    const seek = (to: number): void =>
      store.set(seekAtom, clock, points[Math.max(0, Math.min(points.length - 1, to))]);
    return {
      isPlaying,
      isShared: clock === SHARED_CLOCK,
      seek,
      step: (by) => seek(index() + by),
      togglePlay: () =>
        isPlaying ? store.set(pauseAtom, clock) : store.set(playAtom, clock, points, index()),
      toggleShared: () =>
        clock === SHARED_CLOCK ? store.set(seekAtom, key, points[index()]) : store.set(rejoinAtom, key),
    };
  }, [store, key, isTime, points, start, clock, isPlaying]);
}

/** Counts the card among those that play, for as long as it has a slider. */
export function useCountedSlider(key: string, isTime: boolean | undefined): void {
  const setSliders = useSetAtom(slidersAtom);
  useEffect(() => {
    if (isTime === undefined) return;
    const slider = { key, isTime };
    setSliders((sliders) => [...sliders, slider]);
    return () => setSliders((sliders) => sliders.filter((other) => other !== slider));
  }, [key, isTime, setSliders]);
}
