// A field's lists between two steps that give it. The solver's schedule and the editor's tables both use these.
import { blend, blendLists } from '../../solver/track';

type Numbers = readonly number[];

/** Power comes first. A heater that is off has no shape of its own, so a ramp keeps the other end's. */
export function blendHeaters(from: Numbers, to: Numbers, share: number): Numbers {
  const end = to[0] === 0 ? from : to;
  const [, ...shape] = blendLists(from[0] === 0 ? end : from, end, share);
  return [blend(from[0], to[0], share), ...shape];
}
