// The models of turbulent transport, and the pedestal. Each has its physics in wasm/plasma/transport.
import { z } from 'zod';
import { Density, oneOf, profileOf, Temperature } from './specValues';

/** [m²/s] and [m/s] */
const Diffusivity = z.number().min(0).max(1e6);
const Velocity = z.number().min(-1e6).max(1e6);

const rangeOf = (value: z.ZodNumber): z.ZodType<[number, number], [number, number]> =>
  z.tuple([value, value]).refine(([least, most]) => least <= most, { params: { must: 'be [least, most]' } });
const onRho = (value: z.ZodNumber): z.ZodUnion<[z.ZodNumber, ReturnType<typeof profileOf>]> =>
  z.union([value, profileOf(value)], 'It must be a number, or a profile {rho, values}.');

/** Applied in this order, to any model. */
const BOUNDS = {
  heatRange: rangeOf(Diffusivity.positive()).optional(),
  particleRange: rangeOf(Diffusivity.positive()).optional(),
  velocityRange: rangeOf(Velocity).optional(),
  /** Coefficients that hold inside a radius. */
  corePatch: z
    .strictObject({
      rho: z.number().min(0).max(0.8),
      electronHeat: Diffusivity,
      ionHeat: Diffusivity,
      particles: Diffusivity,
      velocity: Velocity,
    })
    .optional(),
};

export const Transport = oneOf(
  /** A mixed Bohm and gyro-Bohm model in L-mode, and the critical gradient in H-mode. */
  z.strictObject({ kind: z.literal('standard'), ...BOUNDS }),
  /** In TORAX's form. */
  z.strictObject({ kind: z.literal('bohmGyroBohm'), ...BOUNDS }),
  z.strictObject({
    kind: z.literal('criticalGradient'),
    stiffness: z.number().positive().max(100).optional(),
    exponent: z.number().min(1).max(4).optional(),
    /** χi/χe, χi/D, and R·v/D. */
    ionOverElectron: z.number().min(0.01).max(100).optional(),
    ionOverParticle: z.number().min(0.01).max(1000).optional(),
    pinch: z.number().min(-20).max(20).optional(),
    ...BOUNDS,
  }),
  z.strictObject({
    kind: z.literal('given'),
    electronHeat: onRho(Diffusivity),
    ionHeat: onRho(Diffusivity),
    particles: onRho(Diffusivity),
    /** Outwards; 0 if absent. */
    velocity: onRho(Velocity).optional(),
    ...BOUNDS,
  }),
  /** It needs the published weights; see qlknn.ts. */
  z.strictObject({ kind: z.literal('qlknn'), ...BOUNDS }),
  /** For checks against exact solutions: heat and particles alike, without pinch, sawteeth, radiation or H-mode. */
  z.strictObject({ kind: z.literal('uniform'), diffusivity: Diffusivity }),
);
export type Transport = z.infer<typeof Transport>;

/** Those of TORAX's ITER hybrid case. */
export const CRITICAL_GRADIENT = {
  stiffness: 2,
  exponent: 2,
  ionOverElectron: 2,
  ionOverParticle: 5,
  pinch: -1.5,
};

export const Pedestal = oneOf(
  z.strictObject({ kind: z.literal('predicted') }),
  /** Held at `rho` in H-mode. Without their own values, Ti is Te and the density is free. */
  z.strictObject({
    kind: z.literal('given'),
    rho: z.number().min(0.7).max(0.98),
    electronTemperature: Temperature,
    ionTemperature: Temperature.optional(),
    density: Density.min(1e15).optional(),
  }),
);
