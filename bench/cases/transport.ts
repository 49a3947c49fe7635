// A transport case: TORAX's input in the terms of our own core, and its results in the case's.
import { range, uniq } from 'es-toolkit';
import type { z } from 'zod';
import {
  FixedTransport,
  type FixedTransportSpec,
  type TransportState,
} from '../../src/solver/fixedTransport';
import { resample, type RadialTable } from '../../src/solver/track';
import type { Transport } from '../../src/solver/transport';
import type { Results } from './format';
import type { Gaussian, TransportInput } from './transportFormat';

const INTERVALS = 50;
/** Over the whole run, as in the cases. */
const STEPS = 200;

/** Nearly even, with a point on each radius at which the equations change. */
function meshOf({ pedestal, transport }: TransportInput): number[] {
  const knots = uniq([0, transport.core_patch?.rho ?? 0, pedestal?.rho ?? 0, 1]).sort((a, b) => a - b);
  const stretches = knots.slice(1).flatMap((to, k) => {
    const count = Math.max(3, Math.round(INTERVALS * (to - knots[k])));
    return range(count).map((i) => knots[k] + ((to - knots[k]) * i) / count);
  });
  return [...stretches, 1];
}

function transportOf({ transport, geometry: { rho } }: TransportInput): Transport {
  const { chi_min = 0, chi_max = Infinity, d_min = 0, d_max = Infinity, core_patch: patch } = transport;
  const bounds = {
    heatRange: [chi_min, chi_max],
    particleRange: [d_min, d_max],
    velocityRange: [transport.v_min ?? -Infinity, transport.v_max ?? Infinity],
    corePatch: patch && {
      rho: patch.rho,
      electronHeat: patch.chi_e,
      ionHeat: patch.chi_i,
      particles: patch.d,
      velocity: patch.v,
    },
  } satisfies Partial<Transport>;
  if (transport.model === 'constant') {
    const [electronHeat, ionHeat, particles, velocity] = (['chi_e', 'chi_i', 'd', 'v'] as const).map(
      (key) => ({
        rho,
        values: transport[key],
      }),
    );
    return { kind: 'given', electronHeat, ionHeat, particles, velocity, ...bounds };
  }
  return {
    kind: 'criticalGradient',
    stiffness: transport.stiffness,
    exponent: transport.exponent,
    ionOverElectron: transport.chi_i_over_chi_e,
    ionOverParticle: transport.chi_i_over_d,
    pinch: transport.r0_v_over_d,
    ...bounds,
  };
}

function sourcesOf({ sources }: TransportInput): object[] {
  const { heating, current_drive: drive, pellet, beam_particles: beam, gas_puff: puff } = sources;
  const shape = ({ centre, width }: z.infer<typeof Gaussian>): object => ({
    position: centre,
    gaussianWidth: width,
  });
  const heat = (species: string, share: number): object => ({
    kind: 'heating',
    species,
    power: share * heating!.power,
    ...shape(heating!),
  });
  return [
    ...(heating
      ? [heat('electrons', heating.electron_fraction), heat('ions', 1 - heating.electron_fraction)]
      : []),
    ...(drive ? [{ kind: 'currentDrive', current: drive.current, ...shape(drive) }] : []),
    ...[pellet, beam].flatMap((fuel) => (fuel ? { kind: 'fuelling', rate: fuel.rate, ...shape(fuel) } : [])),
    ...(puff ? [{ kind: 'gasPuff', rate: puff.rate, decayLength: puff.decay_length }] : []),
  ];
}

export function transportSpec(input: TransportInput): FixedTransportSpec {
  const { geometry, species, initial, edge, pedestal, sources, evolve } = input;
  const table = (values: number[]): RadialTable => ({ rho: geometry.rho, values });
  const withEdge = (key: keyof typeof edge): RadialTable => table(initial[key].with(-1, edge[key]));
  const { r_in: inner, r_out: outer } = geometry;
  const noCooling = { breaks: [], coefficients: [[-Infinity]] };
  return {
    rho: meshOf(input),
    geometry: {
      radius: geometry.r0,
      field: Math.abs(geometry.b0),
      toroidalFlux: Math.abs(geometry.toroidal_flux),
      volumeSlope: table(geometry.volume_derivative),
      gradient: table(geometry.grad_rho),
      gradientSquared: table(geometry.grad_rho_squared),
      gradientSquaredOverRSquared: table(geometry.grad_rho_squared_over_r_squared),
      f: table(geometry.f.map(Math.abs)),
      inverseRSquared: table(geometry.inverse_r_squared),
      minorRadius: table(outer.map((r, i) => (r - inner[i]) / 2)),
      majorRadius: table(outer.map((r, i) => (r + inner[i]) / 2)),
      triangularity: table(geometry.triangularity),
    },
    start: {
      plasmaCurrent: Math.abs(input.ip),
      density: withEdge('ne'),
      electronTemperature: withEdge('te'),
      ionTemperature: withEdge('ti'),
      q: table(initial.q),
    },
    evolves: {
      evolveDensity: evolve.includes('ne'),
      evolveElectrons: evolve.includes('te'),
      evolveIons: evolve.includes('ti'),
      evolveCurrent: evolve.includes('q'),
    },
    ions: {
      mass: species.main_mass,
      tritium: species.tritium_fraction ?? 0,
      effectiveCharge: species.zeff,
      impurities: (species.impurities ?? []).map(
        ({ fraction, mass, charge_fit, cooling_fit = noCooling }) => ({
          share: fraction,
          mass,
          charge: charge_fit,
          cooling: cooling_fit,
        }),
      ),
    },
    transport: transportOf(input),
    pedestal: pedestal && {
      rho: pedestal.rho,
      electronTemperature: pedestal.te,
      ionTemperature: pedestal.ti,
      density: pedestal.ne,
    },
    terms: {
      exchange: sources.exchange,
      fusion: sources.fusion,
      ohmic: sources.ohmic,
      bootstrap: sources.bootstrap,
      impurityRadiation: sources.impurity_radiation,
      allBremsstrahlung: sources.bremsstrahlung,
    },
    sources: sourcesOf(input),
  };
}

export function solveTransport(module: WebAssembly.Module, input: TransportInput): Results {
  const core = new FixedTransport(module, transportSpec(input));
  const longest = Math.max(...input.times) / STEPS;
  const states = input.times.map((time, k) => {
    const stretch = time - (input.times[k - 1] ?? 0);
    if (stretch < 0) throw new Error('The times must rise from 0.');
    const steps = stretch > 0 ? Math.ceil(stretch / longest - 1e-9) : 0;
    for (let i = 0; i < steps; i++) core.step(stretch / steps);
    return core.state();
  });
  const series = (key: keyof TransportState): Results[string] =>
    states.map(({ [key]: value }) =>
      typeof value === 'number' ? value : Array.from(resample(value, input.rho)),
    );
  return {
    te: series('electronTemperature'),
    ti: series('ionTemperature'),
    ne: series('density'),
    q: series('q'),
    stored_energy: series('storedEnergy'),
    li: series('internalInductance'),
    bootstrap_current: series('bootstrapCurrent'),
    fusion_power: series('fusionPower'),
    alpha_ion_power: series('alphaIonPower'),
    ohmic_power: series('ohmicPower'),
    radiated_power: series('radiatedPower'),
    exchange_power: series('exchangePower'),
  };
}
