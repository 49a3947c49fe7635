// An IDS says in `ids_properties/homogeneous_time` whether its `time` serves all of it (1), or each slice and each
// signal has times of its own (0).
import { pointBox, wholeBox } from '../../../model/files/box';
import { lengthAt } from '../axes';
import type { Context } from '../context';
import { orNothing } from '../resolvePath';
import { isTimeArray } from './imasDictionary';
import { dictionaryPath, pathOf, type Place } from './imasPlace';

const [OWN_TIMES, SHARED_TIMES] = [0, 1];

function timeMode({ open }: Context, place: Place): number | undefined {
  return orNothing(() => {
    const mode = open(pathOf(place, ['ids_properties', 'homogeneous_time']));
    return mode.read(pointBox(mode.facts.shape.map(() => 0))).values[0];
  });
}

function valuesAt({ open }: Context, path: string): Float64Array {
  return orNothing(() => open(path).read(wholeBox(open(path).facts.shape)).values) ?? new Float64Array();
}

/** The times of an axis of this length: the IDS's, or those at `own`. */
export function chooseTimes(
  context: Context,
  place: Place,
  length: number,
  own: string | null,
): string | null {
  const shared = `${place.root}/time`;
  if (lengthAt(context.storage, shared) !== length) return own;
  const mode = timeMode(context, place);
  if (own === null || mode === SHARED_TIMES) return shared;
  const ownTimes = valuesAt(context, own);
  if (ownTimes.every(Number.isNaN)) return shared;
  if (mode === OWN_TIMES) return own;
  // OMAS lets a writer leave the mode out. Own times then count where they were filled in and say something else.
  const sharedTimes = valuesAt(context, shared);
  const agree = ownTimes.every((time, i) => Number.isNaN(time) || time === sharedTimes[i % length]);
  return agree || (length > 1 && new Set(ownTimes).size === 1) ? shared : own;
}

/** The times of the array of structures that `nodes` lead to, if its elements are time slices. */
export function sliceTimes(
  context: Context,
  place: Place,
  nodes: string[],
  length: number,
  own: string | null,
): string | null {
  const isTimed = own !== null || isTimeArray(dictionaryPath({ ids: place.ids, nodes }));
  return isTimed ? chooseTimes(context, place, length, own) : null;
}
