/** What a machine that a user brings may hold. docs/machines.md lists them. */
export const MACHINE_LIMITS = {
  bytes: 4_000_000,
  circuits: 100,
  coilParts: 2000,
  wallSegments: 400,
  /** Of all wall segments together. */
  wallCorners: 4000,
  limiterPoints: 2000,
  /** Flux loops, and likewise probes. */
  sensors: 1000,
  presets: 20,
  /** Of any coordinate or size [m]. It catches millimetres that were taken for metres. */
  metres: 50,
  /** Of a conductor's cross-section [m]. */
  leastThickness: 1e-5,
  /** Of the limiter's width and height [m]. */
  leastLimiter: 0.01,
} as const;
