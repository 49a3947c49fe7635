// Empirical limits and confinement laws. Arguments are in SI units but for the ions' mass number, and densities are line averages.
import { MU0, square } from '../math/scalars';

/** Greenwald, Nucl. Fusion 28, 2199 (1988) [1/m³]. */
export function greenwaldDensity(ip: f64, a: f64): f64 {
  return (1e14 * ip) / (Math.PI * square(a));
}

/** β[%]·a·B/I[MA], with β = 2μ0⟨p⟩/B². */
export function normalisedBeta(meanPressure: f64, ip: f64, field: f64, a: f64): f64 {
  return (1e8 * 2 * MU0 * meanPressure * a) / (field * ip);
}

/** ITER89-P: Yushmanov et al., Nucl. Fusion 30, 1999 (1990) [s]. */
export function iter89Time(
  ip: f64,
  field: f64,
  density: f64,
  power: f64,
  r: f64,
  a: f64,
  kappa: f64,
  mass: f64,
): f64 {
  return (
    0.048 *
    Math.pow(1e-6 * ip, 0.85) *
    Math.pow(field, 0.2) *
    Math.pow(1e-20 * density, 0.1) *
    Math.pow(r, 1.2) *
    Math.pow(a, 0.3) *
    sqrt((kappa * mass) / (1e-6 * power))
  );
}

/** IPB98(y,2): Nucl. Fusion 39, 2175 (1999) [s]. Its elongation is V/(2π²Ra²). */
export function ipb98Time(
  ip: f64,
  field: f64,
  density: f64,
  power: f64,
  r: f64,
  a: f64,
  volume: f64,
  mass: f64,
): f64 {
  return (
    0.0562 *
    Math.pow(1e-6 * ip, 0.93) *
    Math.pow(field, 0.15) *
    Math.pow(1e-19 * density, 0.41) *
    Math.pow(1e-6 * power, -0.69) *
    Math.pow(r, 1.97) *
    Math.pow(a / r, 0.58) *
    Math.pow(volume / (2 * square(Math.PI * a) * r), 0.78) *
    Math.pow(mass, 0.19)
  );
}

/**
 * Of the L–H transition [W]: Martin et al., J. Phys. Conf. Ser. 123, 012033 (2008). The density counts as at least that
 * of the threshold's minimum: Ryter et al., Nucl. Fusion 54, 083003 (2014).
 */
export function thresholdPower(
  ip: f64,
  field: f64,
  density: f64,
  r: f64,
  a: f64,
  surface: f64,
  mass: f64,
): f64 {
  const least =
    0.7e19 * Math.pow(1e-6 * ip, 0.34) * Math.pow(field, 0.62) * Math.pow(a, -0.95) * Math.pow(r / a, 0.4);
  const byDensity = Math.pow(1e-20 * max(density, least), 0.717);
  return (4.88e4 * byDensity * Math.pow(field, 0.803) * Math.pow(surface, 0.941) * 2) / mass;
}
