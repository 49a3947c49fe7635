// A clock is a slider's value. Cards share the clock of time; a card that leaves it has one under its own key.
import { omit } from 'es-toolkit';
import { atom, type Atom } from 'jotai';
import { nearestIndex, type Points } from './timePoints';
import { SHARED_CLOCK, type Cursors } from './view';

export const cursorsAtom = atom<Cursors>({});
/** The clocks that run, each with the points that it goes through. */
export const playingAtom = atom<ReadonlyMap<string, Points>>(new Map());
/** Frames then lag their sliders as a rule, which needs no mark. */
export const isPlayingAtom = atom((get) => get(playingAtom).size > 0);
export const speedAtom = atom(1);

/** The sliders on the page, each with its graph's key. */
export const slidersAtom = atom<readonly { key: string; isTime: boolean }[]>([]);

export function clockOf(key: string, isTime: boolean, cursors: Cursors): string {
  return isTime && !Object.hasOwn(cursors, key) ? SHARED_CLOCK : key;
}

export const playingCountAtom = atom((get) => {
  const [cursors, playing] = [get(cursorsAtom), get(playingAtom)];
  const running = get(slidersAtom).filter(({ key, isTime }) => playing.has(clockOf(key, isTime, cursors)));
  return new Set(running.map(({ key }) => key)).size;
});

export const sharedTimeAtom = atom<number | undefined>((get) => get(cursorsAtom)[SHARED_CLOCK]);

export const pauseAtom = atom(null, (get, set, clock: string) => {
  const playing = new Map(get(playingAtom));
  if (playing.delete(clock)) set(playingAtom, playing);
});

export const pauseAllAtom = atom(null, (_get, set) => set(playingAtom, new Map()));

export const seekAtom = atom(null, (get, set, clock: string, value: number) => {
  set(pauseAtom, clock);
  set(cursorsAtom, { ...get(cursorsAtom), [clock]: value });
});

export const playAtom = atom(null, (get, set, clock: string, points: Points, from: number) => {
  set(seekAtom, clock, points[from]);
  set(playingAtom, new Map(get(playingAtom)).set(clock, points));
});

export const rejoinAtom = atom(null, (get, set, key: string) => {
  set(pauseAtom, key);
  set(cursorsAtom, omit(get(cursorsAtom), [key]));
});

/** The slider's point nearest its clock. A reader is told only when that is another point. */
export function pointIndexAtom(key: string, isTime: boolean, points: Points, start: number): Atom<number> {
  return atom((get) => {
    const cursors = get(cursorsAtom);
    return nearestIndex(points, cursors[clockOf(key, isTime, cursors)] ?? start);
  });
}
