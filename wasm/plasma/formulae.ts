// A second entry of the checked build, through which tests call single formulae. The product does not have it.
import { Floats, Vector } from './math/arrays';

export { coulombLogarithm } from './transport/collisions';
export { bremsstrahlung } from './transport/ions';
export { trappedFraction } from './transport/neoclassical';
export { pedestalPressure } from './transport/pedestal';
export { greenwaldDensity, ipb98Time, normalisedBeta, thresholdPower } from './transport/scalings';
export { ionShare } from './transport/sources/fastIons';
export { reactivity } from './transport/sources/fusion';

/** These two show that the bounds checks work. */
export function readVector(length: i32, index: i32): f64 {
  return Vector.of(length)[index];
}

export function readView(length: i32, from: i32, index: i32): f32 {
  return Floats.of(length).from(from)[index];
}
