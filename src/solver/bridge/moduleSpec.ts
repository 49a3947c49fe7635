// A run's spec as the module reads it: with its defaults filled in, and names replaced by their numbers.
import { sum } from 'es-toolkit/math';
import type { Machine } from '../../model/machine';
import type { FrameLayout } from '../frame';
import { network } from '../qlknn';
import { rowsOf } from '../quantities';
import type { KineticPlasma, RunSpec } from '../runSpec';
import type { RadialTable } from '../track';
import { CRITICAL_GRADIENT, type Transport } from '../transport';
import { segmentCurrents } from './conductors';
import { CORONAL_FITS, type CoronalFit, type ElementData } from './coronalFits';
import { moduleControl } from './moduleControl';

const FUEL_IONS = {
  H: { mass: 1.008, tritium: 0 },
  D: { mass: 2.014, tritium: 0 },
  DT: { mass: 2.515, tritium: 0.5 },
};
const QUARTIC = [0, 0, 0, 0, 0];

const UNBOUNDED = {
  heatRange: [0, Infinity],
  particleRange: [0, Infinity],
  velocityRange: [-Infinity, Infinity],
};
/** TORAX's, for the models that fall to zero or grow without bound. */
const BOUNDED = { heatRange: [0.05, 100], particleRange: [0.05, 100], velocityRange: [-50, 50] };
/** The network finds the very centre stable, where a real plasma has other transport. */
const QLKNN_PATCH = { rho: 0.2, electronHeat: 1, ionHeat: 1, particles: 0.25, velocity: 0 };

const asTable = (given: number | RadialTable = 0): RadialTable =>
  typeof given === 'number' ? { rho: [0], values: [given] } : given;

export function moduleTransport(transport: Transport): object {
  switch (transport.kind) {
    case 'standard':
      return {
        ...UNBOUNDED,
        ...CRITICAL_GRADIENT,
        heatRange: [0.05, Infinity],
        particleRange: [0.01, Infinity],
        ...transport,
      };
    case 'bohmGyroBohm':
      return { ...BOUNDED, ...transport };
    case 'criticalGradient':
      return { ...BOUNDED, ...CRITICAL_GRADIENT, heatRange: [0.1, 100], ...transport };
    case 'qlknn':
      return { ...BOUNDED, corePatch: QLKNN_PATCH, ...transport, network: network() };
    case 'given': {
      const keys = ['electronHeat', 'ionHeat', 'particles', 'velocity'] as const;
      return {
        ...UNBOUNDED,
        ...transport,
        ...Object.fromEntries(keys.map((key) => [key, asTable(transport[key])])),
      };
    }
    case 'uniform': {
      const all = transport.diffusivity;
      return moduleTransport({ kind: 'given', electronHeat: all, ionHeat: all, particles: all });
    }
  }
}

export function moduleImpurities(list: readonly (ElementData & { share: number })[]): object[] {
  const total = sum(list.map(({ share }) => share));
  const flat = ({ breaks, coefficients }: CoronalFit): object => ({
    breaks,
    coefficients: coefficients.flatMap((row) => QUARTIC.map((_, power) => row[power] ?? 0)),
  });
  return list.map(({ share, mass, charge, cooling }) => ({
    share: share / total,
    mass,
    charge: flat(charge),
    cooling: flat(cooling),
  }));
}

function modulePlasma(plasma: KineticPlasma, start: RunSpec['start']): object {
  const { transport = { kind: 'standard' }, fuel = 'D', impurities = { C: 1 }, mode = 'auto' } = plasma;
  const isReal = transport.kind !== 'uniform';
  // NSFsim's first density, p/(Te + Ti), has ions as dense as electrons.
  const dilutes = [plasma.fuel, plasma.impurities, start.density, start.densityProfile].some(Boolean);
  const elements = rowsOf(impurities).map(([element, share = 0]) => ({ ...CORONAL_FITS[element], share }));
  return {
    ...plasma,
    transport: moduleTransport(transport),
    mode: isReal && plasma.evolveTemperatures ? mode : 'L',
    sawteeth: isReal,
    ions: { ...FUEL_IONS[fuel], dilutes, impurities: moduleImpurities(elements) },
    terms: {
      exchange: true,
      fusion: fuel === 'DT',
      impurityRadiation: isReal,
      fuelBremsstrahlung: isReal,
      allBremsstrahlung: false,
      asTorax: false,
    },
  };
}

export function moduleSpec(spec: RunSpec, machine: Machine, layout: FrameLayout): object {
  const { start, plasma } = spec;
  return {
    ...spec,
    ...moduleControl(spec, machine, layout),
    start: { ...start, wallCurrents: segmentCurrents(machine, start.wallCurrents) },
    plasma: plasma.kind === 'kinetic' ? modulePlasma(plasma, start) : plasma,
  };
}
