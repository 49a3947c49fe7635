import { Vector } from '../math/arrays';
import { clamp, mix } from '../math/scalars';

/** Flux functions are tables on this many equal intervals of normalised flux, from the axis out. */
export const INTERVALS: i32 = 128;

export function newTable(): Vector {
  return Vector.of(INTERVALS + 1);
}

export function tableLevels(): Vector {
  const levels = newTable();
  for (let i = 0; i <= INTERVALS; i++) levels[i] = (i as f64) / INTERVALS;
  return levels;
}

export function readTable(table: Vector, psiNorm: f64): f64 {
  const position = clamp(psiNorm * INTERVALS, 0, INTERVALS - 1e-9);
  const i = position as i32;
  return mix(table[i], table[i + 1], position - i);
}

/** result = depth·∫ table dψn, from each level out to the boundary: the integral over ψ from the boundary in. */
export function integrateInward(table: Vector, depth: f64, result: Vector): void {
  const weight = depth / (2 * INTERVALS);
  result[INTERVALS] = 0;
  for (let i = INTERVALS - 1; i >= 0; i--) result[i] = result[i + 1] + weight * (table[i] + table[i + 1]);
}

/** The sources of the Grad–Shafranov equation. Inside the solver the current and the field are positive. */
@final
export class FluxFunctions {
  readonly pprime: Vector = newTable();
  readonly ffprime: Vector = newTable();
  /** Zero at the boundary [Pa]. */
  readonly pressure: Vector = newTable();
  /** R·Bφ [T·m], and its value outside the plasma. */
  readonly f: Vector = newTable();
  vacuumF: f64 = 0;

  /** Derives the pressure and F. @param depth flux from the boundary to the axis */
  integrate(depth: f64): void {
    const f = this.f;
    const outside = this.vacuumF * this.vacuumF;
    integrateInward(this.pprime, depth, this.pressure);
    integrateInward(this.ffprime, depth, f);
    // An iterate far from the solution may ask for a negative F².
    for (let i = 0; i <= INTERVALS; i++) f[i] = sqrt(clamp(outside + 2 * f[i], 1e-4 * outside, Infinity));
  }

  get reversesField(): bool {
    for (let i = 0; i <= INTERVALS; i++) if (this.f[i] < 0.011 * this.vacuumF) return true;
    return false;
  }
}
