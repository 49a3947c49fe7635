// Close to a ring its flux is −μ0/4π·(R + ΔR/2)·ln d², and a smooth rest. Over a polygon that logarithm has an exact
// integral, by the divergence theorem, and quadrature is left with the rest.
import { Vector } from '../math/arrays';
import { distance, MU0, square } from '../math/scalars';
import { Places } from './places';

/** [m²] Keeps a place that falls on a node finite. Both parts take it, so it cancels. */
const SOFTENING: f64 = 1e-14;

/**
 * Adds the flux of a uniform quadrilateral that is small beside its radius, at places in or near it.
 * @param corners R, Z pairs @param nodes R, Z and turns of its quadrature @param density turns over its signed area
 */
export function addNearFlux(corners: Vector, nodes: Vector, density: f64, places: Places): void {
  for (let k = 0; k < nodes.length; k += 3) places.addRing(nodes[k], nodes[k + 1], nodes[k + 2], SOFTENING);
  for (let i = 0; i < places.r.length; i++) {
    const r = places.r[i];
    const z = places.z[i];
    let missed = density * logarithmOver(corners, r, z);
    for (let k = 0; k < nodes.length; k += 3) {
      const logarithm = Math.log(square(nodes[k] - r) + square(nodes[k + 1] - z) + SOFTENING);
      missed -= (nodes[k + 2] * (r + nodes[k]) * logarithm) / 2;
    }
    places.flux[i] -= (MU0 / (4 * Math.PI)) * missed;
  }
}

/** ∫ (R + ΔR/2)·ln d² dA. Along each edge, s runs from the foot of the perpendicular, whose length is h. */
function logarithmOver(corners: Vector, r: f64, z: f64): f64 {
  const n = corners.length;
  let fromR = corners[n - 2] - r;
  let fromZ = corners[n - 1] - z;
  let fromLog = Math.log(fromR * fromR + fromZ * fromZ + 1e-300);
  let sum: f64 = 0;
  for (let k = 0; k < n; k += 2) {
    const toR = corners[k] - r;
    const toZ = corners[k + 1] - z;
    const toLog = Math.log(toR * toR + toZ * toZ + 1e-300);
    const length = distance(toR - fromR, toZ - fromZ);
    if (length > 0) {
      const normalR = (toZ - fromZ) / length;
      const normalZ = (fromR - toR) / length;
      const h = fromR * normalR + fromZ * normalZ;
      const from = fromZ * normalR - fromR * normalZ;
      const to = from + length;
      const arc = h * Math.atan2(h * length, h * h + from * to);
      const ends = to * toLog - from * fromLog;
      const cubes = (to * to * to * (toLog - 5.0 / 3) - from * from * from * (fromLog - 5.0 / 3)) / 3;
      sum += (r * h * (ends - 3 * length + 2 * arc)) / 2;
      sum += (normalR * (cubes + h * h * (ends + (4 * arc - 7 * length) / 3))) / 4;
    }
    fromR = toR;
    fromZ = toZ;
    fromLog = toLog;
  }
  return sum;
}
