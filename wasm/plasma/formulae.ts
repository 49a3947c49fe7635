// A second entry of the checked build, through which tests call single formulae. The product does not have it.
import { Floats, Vector } from './math/arrays';

export { radiation } from './transport/heat';
export { coulombLogarithm, trappedFraction } from './transport/neoclassical';
export { greenwaldDensity, ipb98Time, normalisedBeta } from './transport/scalings';

/** These two show that the bounds checks work. */
export function readVector(length: i32, index: i32): f64 {
  return Vector.of(length)[index];
}

export function readView(length: i32, from: i32, index: i32): f32 {
  return Floats.of(length).from(from)[index];
}
