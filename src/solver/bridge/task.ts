import type { Point } from '../../model/geometry/curves';
import { FLUX_TABLES, type FluxFrame, type FluxTables } from '../equilibrium';
import { pointsOf, Scalar, type FrameLayout } from '../frame';
import { FLUX_TABLE_POINTS } from './codes';
import type { Address, PlasmaExports } from './exports';
import type { PlasmaInstance, Tenant } from './instance';
import { SpecReader } from './specReader';

/** Work in the module that has an equilibrium: a run, a fit or a reconstruction. Any number can live at once. */
export class Task {
  /** A copy of the module's frame, so that it can be read while another task has the heap. */
  readonly frame: Float64Array;
  protected readonly tenant: Tenant;
  /** 0 for a fit that found nothing. */
  readonly address: Address;

  constructor(
    private host: PlasmaInstance,
    spec: object,
    layout: FrameLayout,
    entry: 'startRun' | 'fitShape' | 'startReconstruction',
  ) {
    this.tenant = { reader: new SpecReader(spec), layout };
    this.frame = new Float64Array(layout.size).fill(NaN);
    this.address = this.wasm[entry]();
  }

  /** Ends this task. @returns the instance that it lived in */
  leave(): PlasmaInstance {
    this.host.dismiss(this.tenant);
    return this.host;
  }

  /** With this task in its heap. */
  protected get instance(): PlasmaInstance {
    return (this.host = this.host.admit(this.tenant));
  }

  protected get wasm(): PlasmaExports {
    return this.instance.exports;
  }

  /** The module's own frame, valid until the next call. */
  get latestFrame(): Float64Array {
    return this.instance.view(this.wasm.frameValues(this.address));
  }

  readFrame(): Float64Array {
    this.frame.set(this.latestFrame);
    return this.frame;
  }

  fluxFrame(gridSize: number): FluxFrame {
    const { wasm } = this;
    const psi = new Float32Array(wasm.memory.buffer, wasm.writeFluxMap(this.address), gridSize * gridSize);
    const all = this.instance.view(wasm.fluxTables());
    const tables = FLUX_TABLES.map((name, i) => [
      name,
      all.slice(i * FLUX_TABLE_POINTS, (i + 1) * FLUX_TABLE_POINTS),
    ]);
    return { time: this.frame[Scalar.time], psi: psi.slice(), ...(Object.fromEntries(tables) as FluxTables) };
  }

  /** For a reconstruction. @returns whether it converged */
  reconstruct(request: object): boolean {
    const { wasm, instance } = this;
    return instance.withScratch(() => wasm.reconstruct(this.address, this.tenant.reader.add(request)) !== 0);
  }

  lastClosedSurface(points: number): Point[] {
    const { wasm, instance } = this;
    return instance.withScratch(() => pointsOf(instance.view(wasm.lastClosedSurface(this.address, points))));
  }
}
