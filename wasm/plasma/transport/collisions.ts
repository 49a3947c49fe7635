/** [kg] */
export const ELECTRON_MASS: f64 = 9.1093837e-31;

/** Sauter, Angioni and Lin-Liu, Phys. Plasmas 6, 2834 (1999). */
export function coulombLogarithm(density: f64, electronTemperature: f64): f64 {
  return max(5, 31.3 - Math.log(sqrt(density) / electronTemperature));
}

/** Of electrons on ions of charge 1, 12π^1.5·ε0²·√(me/2)·(eTe)^1.5/(ne·e⁴·lnΛ) [s]. */
export function collisionTime(density: f64, te: f64): f64 {
  return (3.441e11 * te * sqrt(te)) / (density * coulombLogarithm(density, te));
}
