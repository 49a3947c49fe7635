// Sawteeth, averaged over their cycle. Where q is under 1 they flatten the temperatures and the conductivity,
// and with it the current, so q on the axis settles between 0.9 and 1.
import { Vector } from '../math/arrays';
import { clamp, mix } from '../math/scalars';
import { Mesh } from './mesh';
import { Coefficients } from './models/model';

/** Rises smoothly from 0 at q = 1 to 1 at q = 0.9. */
function activity(q: f64): f64 {
  const x = clamp((1 - q) / 0.1, 0, 1);
  return x * x * (3 - 2 * x);
}

export function flattenConductivity(mesh: Mesh, conductivity: Vector): void {
  const q = mesh.q;
  let last = mesh.points - 2;
  while (last >= 0 && q[last] >= 1) last--;
  if (last < 0) return;
  const crossing = clamp((1 - q[last]) / (q[last + 1] - q[last]), 0, 1);
  const atInversion = mix(conductivity[last], conductivity[last + 1], crossing);
  for (let i = 0; i <= last; i++)
    conductivity[i] = mix(conductivity[i], min(conductivity[i], atInversion), activity(q[i]));
}

export function mixCore(mesh: Mesh, model: Coefficients): void {
  const extra = model.electronHeat[mesh.points >> 1];
  for (let i = 0; i < mesh.points - 1; i++) {
    const mixing = extra * activity(mesh.faceQ[i]);
    model.electronHeat[i] += mixing;
    model.ionHeat[i] += mixing;
  }
}
