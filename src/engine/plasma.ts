import type { Machine } from '../model/machine';
import { Drive } from '../model/simulation/codes';
import type { GridSize, SolverSettings } from '../model/simulation/settings';
import { PlasmaModule } from './plasmaModule';
import { fitShape, type ShapeFit, type ShapeRequest } from './shapeFit';
import { Simulation } from './simulation';

export { Simulation };

/**
 * The plasma solver for one machine. Setting it up takes a tenth of a second, so keep it between runs.
 * It does one thing at a time: any call but `inductance` ends the simulation that it was running.
 */
export class PlasmaSolver {
  private readonly module: PlasmaModule;

  /** @param module compiled from build/wasm/plasma.wasm */
  constructor(
    module: WebAssembly.Module,
    readonly machine: Machine,
    readonly gridSize: GridSize = 65,
  ) {
    this.module = new PlasmaModule(module, machine, gridSize);
  }

  start(settings: SolverSettings): Simulation {
    return new Simulation(this.module, this.machine, this.gridSize, settings);
  }

  /** The inverse solve: coil currents that hold a plasma of the given shape. */
  fitShape(request: ShapeRequest): ShapeFit {
    return fitShape(this.module, this.machine, request);
  }

  /** [H] Conductors are numbered through the coils and then the wall's segments. */
  inductance(first: number, second: number): number {
    return this.module.view(this.module.exports.inductanceRow(first))[second];
  }

  /** The L/R times of the wall with the coils open [s], longest first. */
  wallTimes(): number[] {
    const { module } = this;
    module.beginTask();
    const rates = module.exports.decayRates(module.vector(this.machine.coils.map(() => Drive.current)));
    return Array.from(module.view(rates), (rate) => 1 / rate).sort((a, b) => b - a);
  }

  /** Every conductor's current at each of the rising times, without a plasma, from rest under constant voltages. */
  vacuumCurrents(voltages: readonly number[], times: readonly number[]): number[][] {
    const { module } = this;
    const stepsPerInterval = 100;
    module.beginTask();
    const all = module.view(
      module.exports.vacuumCurrents(module.vector(voltages), module.vector(times), stepsPerInterval),
    );
    const count = all.length / times.length;
    return times.map((_, t) => Array.from(all.subarray(t * count, (t + 1) * count)));
  }
}
