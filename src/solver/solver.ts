import { LRUCache } from 'lru-cache';
import type { Machine } from '../model/machine';
import type { PlasmaInstance } from './bridge/instance';
import { loadMachine } from './bridge/loadMachine';
import type { Magnetics } from './magnetics';
import { Reconstructor } from './reconstructor';
import { Run } from './run';
import type { GridSize, RunSpec } from './runSpec';
import { fitShape, type ShapeFit, type ShapeRequest } from './shapeFit';
import { fitFirstSignals, type SignalFit, type SignalTarget } from './signalFit';
import { exposedSolids, type Solid } from './solids';

/** The solver for one machine. All its runs share the work of setting it up. */
export class Solver {
  readonly solids: readonly Solid[];
  private readonly instance: PlasmaInstance;

  /** @internal @param module compiled from build/wasm/plasma.wasm */
  constructor(
    module: WebAssembly.Module,
    readonly machine: Machine,
    readonly gridSize: GridSize = 65,
  ) {
    this.instance = loadMachine(module, machine, gridSize);
    this.solids = exposedSolids(machine);
  }

  /** Tells one build of the solver from another. Only the same build repeats a run to the bit. */
  get version(): string {
    return this.instance.version;
  }

  /** @param spec as `readSpec` gives it @param warnings of reading it, which open the run's own */
  start(spec: RunSpec, warnings: readonly string[] = []): Run {
    return new Run(this.instance, this.machine, this.gridSize, this.solids, spec, warnings);
  }

  /** The inverse solve: coil currents that hold a plasma of the given shape. */
  fitShape(request: ShapeRequest): ShapeFit {
    return fitShape(this.instance, this, request);
  }

  /** The same in a run's terms: the signals that hold its first plasma in a shape, at rest. */
  fitSignals(spec: RunSpec, target: SignalTarget): SignalFit {
    return fitFirstSignals(this.instance, this, spec, target, (trial) => this.start(trial));
  }

  /** For a shot's equilibria, from its first signals on. */
  reconstructor(first: Magnetics): Reconstructor {
    return new Reconstructor(this.instance, this.machine, this.gridSize, first);
  }

  /** [H] Conductors are numbered through the coils and then the wall's segments. */
  inductance(first: number, second: number): number {
    return this.instance.inductance(first, second);
  }

  /** The L/R times of the wall with the coils open [s], longest first. */
  wallTimes(): number[] {
    return this.instance
      .wallRates()
      .map((rate) => 1 / rate)
      .sort((a, b) => b - a);
  }

  /** Every conductor's current at each of the rising times, without a plasma, from rest under constant voltages. */
  vacuumCurrents(voltages: readonly number[], times: readonly number[]): number[][] {
    const all = this.instance.vacuumCurrents(voltages, times);
    const count = all.length / times.length;
    return times.map((_, t) => all.slice(t * count, (t + 1) * count));
  }
}

/** Keeps the solvers of the machines that were used last. */
export class Solvers {
  private readonly kept: LRUCache<string, Solver>;

  /** @internal */
  constructor(
    private readonly module: Promise<WebAssembly.Module>,
    max = 1,
  ) {
    this.kept = new LRUCache({ max });
  }

  async get(machine: Machine, gridSize: GridSize = 65): Promise<Solver> {
    const module = await this.module;
    // By content, since a machine that crosses to a worker is a new object each time.
    const identity = JSON.stringify([gridSize, machine]);
    const solver = this.kept.get(identity) ?? new Solver(module, machine, gridSize);
    this.kept.set(identity, solver);
    return solver;
  }

  /** For after a trap, which may have left a solver in any state. */
  clear(): void {
    this.kept.clear();
  }
}
