import { Tokamak } from '../machine/tokamak';
import { Task } from '../run/tasks';
import { Spec } from '../spec/spec';
import { MagneticFit } from './magneticFit';

/** Of the flux across the plasma: once it is found, and at the end. Signals are good to about a per cent. */
const ROUGH: f64 = 1e-2;
const TOLERANCE: f64 = 1e-4;
const ITERATIONS = 80;

/** The equilibria of one shot. Each starts from the last, where there is one. */
@final
export class ReconstructionTask extends Task {
  private readonly fit!: MagneticFit;
  private halfWidth: f64 = 0;
  private halfHeight: f64 = 0;
  private isWarm: bool = false;

  constructor(tokamak: Tokamak, spec: Spec) {
    super(tokamak, spec);
    this.halfWidth = spec.at('start').at('guess').number('halfWidth');
    this.halfHeight = spec.at('start').at('guess').number('halfHeight');
    this.fit = new MagneticFit(this.solution.equilibrium, spec.at('circuits'), this.halfWidth);
  }

  /** See `MagneticFit.take`. @returns whether it converged, and so is in the frame */
  solve(request: Spec): bool {
    const equilibrium = this.solution.equilibrium;
    const fit = this.fit;
    equilibrium.functions.vacuumF = request.number('vacuumF');
    fit.take(request);
    equilibrium.isLikeLast = true;
    this.isWarm =
      (this.isWarm && equilibrium.solve(fit, fit.conductors, TOLERANCE, ITERATIONS, true)) ||
      this.solveAfresh(request);
    if (!this.isWarm) return false;
    this.solution.measure();
    this.equilibriumReport.write(this.frame);
    return true;
  }

  private solveAfresh(request: Spec): bool {
    const equilibrium = this.solution.equilibrium;
    const fit = this.fit;
    const values = request.numbers('values');
    fit.take(request);
    fit.isSeeking = true;
    equilibrium.clear();
    equilibrium.isLikeLast = false;
    equilibrium.heldR = equilibrium.originR;
    equilibrium.heldZ = equilibrium.originZ;
    equilibrium.seed(
      values[values.length - 1],
      equilibrium.originR,
      equilibrium.originZ,
      this.halfWidth,
      this.halfHeight,
      fit.conductors,
    );
    equilibrium.heldR = equilibrium.heldZ = NaN;
    equilibrium.addArtificialField(-equilibrium.radialField, -equilibrium.verticalField);
    const isFound = equilibrium.solve(fit, fit.conductors, ROUGH, ITERATIONS, true);
    fit.isSeeking = false;
    return isFound && equilibrium.solve(fit, fit.conductors, TOLERANCE, ITERATIONS, true);
  }
}
