// The transport core on its own, in a geometry that is given as tables, with the equations of TORAX 1.0.
import type { ElementData } from './bridge/coronalFits';
import { PlasmaInstance } from './bridge/instance';
import { moduleImpurities, moduleTransport } from './bridge/moduleSpec';
import { SpecReader } from './bridge/specReader';
import type { FrameLayout } from './frame';
import { network } from './qlknn';
import type { RadialTable } from './track';
import type { Transport } from './transport';

type Tables<Name extends string> = Record<Name, RadialTable>;

export interface FixedTransportSpec {
  /** The mesh's points, which must include the pedestal's. */
  rho: number[];
  /** With ′ for d/dρ: V′, ⟨|∇ρ|⟩, ⟨|∇ρ|²⟩, ⟨|∇ρ|²/R²⟩, F, ⟨1/R²⟩, and each surface's size and shape. */
  geometry: Record<'radius' | 'field' | 'toroidalFlux', number> &
    Tables<'volumeSlope' | 'gradient' | 'gradientSquared' | 'gradientSquaredOverRSquared'> &
    Tables<'f' | 'inverseRSquared' | 'minorRadius' | 'majorRadius' | 'triangularity'>;
  /** The edge's values stay. */
  start: { plasmaCurrent: number } & Tables<'density' | 'electronTemperature' | 'ionTemperature' | 'q'>;
  evolves: Record<'evolveDensity' | 'evolveElectrons' | 'evolveIons' | 'evolveCurrent', boolean>;
  ions: Record<'mass' | 'tritium' | 'effectiveCharge', number> & {
    impurities: (ElementData & { share: number })[];
  };
  transport: Transport;
  pedestal?: Record<'rho' | 'electronTemperature' | 'ionTemperature' | 'density', number>;
  terms: Record<
    'exchange' | 'fusion' | 'impurityRadiation' | 'allBremsstrahlung' | 'ohmic' | 'bootstrap',
    boolean
  >;
  /** As in a run but constant, and with a `position` and `gaussianWidth` for their shape. */
  sources: object[];
}

const PROFILES = ['electronTemperature', 'ionTemperature', 'density', 'q'] as const;
// prettier-ignore
const INTEGRALS = ['storedEnergy', 'internalInductance', 'bootstrapCurrent', 'fusionPower', 'alphaIonPower', 'ohmicPower', 'radiatedPower', 'exchangePower'] as const;

export type TransportState = Tables<(typeof PROFILES)[number]> & Record<(typeof INTEGRALS)[number], number>;

/** An instance without a machine, whose imports answer from this spec. */
function instanceFor(module: WebAssembly.Module, spec: object): [PlasmaInstance, SpecReader] {
  const reader = new SpecReader(spec);
  return [new PlasmaInstance(module, () => {}).admit({ reader, layout: {} as FrameLayout }), reader];
}

export class FixedTransport {
  private readonly instance: PlasmaInstance;
  private readonly address: number;

  constructor(
    module: WebAssembly.Module,
    private readonly spec: FixedTransportSpec,
  ) {
    const { evolves, ions, transport, pedestal, terms } = spec;
    const plasma = {
      ...evolves,
      ...terms,
      pedestal,
      effectiveCharge: ions.effectiveCharge,
      transport: moduleTransport(transport),
      sawteeth: false,
      ions: { ...ions, dilutes: true, impurities: moduleImpurities(ions.impurities) },
      terms: { ...terms, fuelBremsstrahlung: false, asTorax: true },
    };
    const [instance, reader] = instanceFor(module, { ...spec, plasma });
    this.instance = instance;
    this.address = instance.exports.startTransport();
    for (const { into, waveform } of reader.wanted) instance.numbers[into / 8] = waveform as number;
    this.step(0);
  }

  /** [s] */
  step(dt: number): void {
    this.instance.exports.stepTransport(this.address, dt);
  }

  state(): TransportState {
    const { rho } = this.spec;
    const values = Array.from(this.instance.view(this.instance.exports.reportTransport(this.address)));
    const profiles = PROFILES.map((name) => [name, { rho, values: values.splice(0, rho.length) }]);
    return Object.fromEntries([...profiles, ...INTEGRALS.map((name, i) => [name, values[i]])]);
  }
}

/** QLKNN's eight targets for each row of ten inputs, one row after another. */
export function evaluateNetwork(module: WebAssembly.Module, rows: readonly (readonly number[])[]): number[] {
  const [instance] = instanceFor(module, { ...network(), inputs: rows.map((values) => ({ values })) });
  return Array.from(instance.view(instance.exports.evaluateNetwork()));
}
