import { Control, Drive, Setting, Status, Warning } from '../../../src/model/simulation/codes';
import { Circuits } from '../circuits/circuits';
import { DiffusingPlasma } from '../circuits/diffusingPlasma';
import { InductivePlasma } from '../circuits/inductivePlasma';
import { LumpedPlasma } from '../circuits/lumpedPlasma';
import { PositionControl, Steering } from '../control/positionControl';
import { Response } from '../control/response';
import { Equilibrium, FixedConductors } from '../equilibrium/equilibrium';
import { FirstEquilibrium, Guess } from '../equilibrium/firstEquilibrium';
import { ProfileShape, StaticPlasma } from '../equilibrium/fixedShape';
import { Shape } from '../equilibrium/shape';
import { Splines } from '../equilibrium/splines';
import { Surfaces } from '../equilibrium/surfaces';
import { Tokamak } from '../machine/tokamak';
import { Vector } from '../math/arrays';
import { History, TimeStep } from '../math/history';
import { clamp, mix, square } from '../math/scalars';
import { Kinetics } from '../transport/kinetics';
import { Mesh } from '../transport/mesh';
import { Controls } from './controls';
import { Health } from './health';

const ITERATIONS = 40;
/** Substeps between searches for new X-points, and iterations between refreshes of the plasma's circuit matrix. */
const SEARCH_EVERY = 8;
const REFRESH_EVERY = 400;
/** What one substep may bring: a miss of the flux's prediction, and a change of pressure. Both are relative. */
const ALLOWED_MISS: f64 = 4e-3;
const ALLOWED_PRESSURE_CHANGE: f64 = 0.05;
/** [s] Far shorter than any decay time. */
const INSTANT: f64 = 1e-10;

/** The plasma and its circuits through time, one implicit substep after another. */
@final
export class Discharge {
  readonly equilibrium: Equilibrium;
  readonly circuits: Circuits;
  readonly plasma: InductivePlasma;
  readonly kinetics: Kinetics | null;
  readonly control: PositionControl;
  readonly health: Health;
  readonly surfaces: Surfaces;
  readonly shape: Shape;
  readonly mesh: Mesh;
  /** Of the plasma current. The solver works with a positive one, and every current and flux times this. */
  readonly sign: f64;
  /** A bit for each `Warning`. */
  warnings: i32 = 0;

  private readonly step: TimeStep = new TimeStep();
  private readonly estimates: History;
  private readonly estimate: Vector;
  /** As of the last accepted substep, like the next four. */
  readonly signals: Vector;
  private ip: f64 = 0;
  private vacuumF: f64 = 0;
  private axisR: f64 = 0;
  private axisZ: f64 = 0;
  /** By how much a straight line missed the last solution, relative to the plasma's flux. */
  private miss: f64 = 0;
  private substeps: i32 = 0;
  /** Iterations since the plasma's circuit matrix was refreshed. */
  private effort: i32 = 0;
  private troubled: bool = false;

  constructor(
    private readonly tokamak: Tokamak,
    readonly settings: Vector,
    private readonly profile: ProfileShape,
    drives: Vector,
    radialPattern: Vector,
    verticalPattern: Vector,
  ) {
    const equilibrium = new Equilibrium(tokamak, settings[Setting.guessR], settings[Setting.guessZ]);
    const circuits = new Circuits(tokamak, drives);
    const surfaces = new Surfaces(equilibrium);
    const mesh = new Mesh(settings[Setting.profilePoints] as i32, settings[Setting.meshRatio]);
    const response = new Response(equilibrium, circuits);
    const radial = new Steering(response.radial, radialPattern, settings[Setting.targetR]);
    const vertical = new Steering(response.vertical, verticalPattern, settings[Setting.targetZ]);
    const control = new PositionControl(equilibrium, circuits, response, radial, vertical);
    this.equilibrium = equilibrium;
    this.circuits = circuits;
    this.surfaces = surfaces;
    this.mesh = mesh;
    this.shape = new Shape(equilibrium, surfaces);
    this.control = control;
    this.health = new Health(equilibrium, control);
    this.sign = copysign<f64>(1, settings[Setting.plasmaCurrent]);
    this.estimates = new History(tokamak.grid.size);
    this.estimate = Vector.of(tokamak.grid.size);
    this.signals = Vector.of(tokamak.coils);
    if (isNaN(settings[Setting.lumpedResistance])) {
      const splines = new Splines();
      const plasma = new DiffusingPlasma(circuits, equilibrium, splines);
      this.plasma = plasma;
      this.kinetics = new Kinetics(settings, mesh, plasma, splines);
    } else {
      this.plasma = new LumpedPlasma(circuits, equilibrium, profile, settings[Setting.lumpedResistance]);
      this.kinetics = null;
    }
  }

  /** [Ω] */
  get resistance(): f64 {
    const kinetics = this.kinetics;
    return kinetics
      ? kinetics.ohmicPower / square(this.equilibrium.ip)
      : this.settings[Setting.lumpedResistance];
  }

  /** A loose tolerance delays instabilities, and short steps would magnify its noise into coil voltages. */
  private tolerance(stepLength: f64): f64 {
    return clamp(1e-2 * stepLength, 2e-8, 1e-6);
  }

  start(controls: Controls): Status {
    const equilibrium = this.equilibrium;
    const settings = this.settings;
    const circuits = this.circuits;
    const currents = Vector.of(this.tokamak.resistance.length);
    this.readSignals(controls, 1);
    circuits.applied.copyFrom(circuits.signals);
    for (let i = 0; i < this.tokamak.coils; i++) {
      currents[i] =
        circuits.signals[i] / (circuits.drives[i] == Drive.current ? 1 : this.tokamak.resistance[i]);
    }
    const imposedCurrent = controls.values[Control.plasmaCurrent];
    const imposedField = controls.values[Control.toroidalField];
    const ip = abs(isNaN(imposedCurrent) ? settings[Setting.plasmaCurrent] : imposedCurrent);
    const field = abs(isNaN(imposedField) ? settings[Setting.toroidalField] : imposedField);
    equilibrium.functions.vacuumF = field * settings[Setting.fieldRadius];
    const plasma = new StaticPlasma(this.profile, ip);
    const first = new FirstEquilibrium(equilibrium, plasma, new FixedConductors(currents), this.guess());
    const status = first.solve();
    if (status != Status.ok) return status;
    if (first.straightened) this.warnings |= 1 << Warning.hollowProfile;
    if (equilibrium.radialField != 0 || equilibrium.verticalField != 0)
      this.warnings |= 1 << Warning.trimField;

    this.estimates.reset(equilibrium.psi);
    this.plasma.start(equilibrium);
    this.accept();
    this.mesh.update(this.surfaces, equilibrium.topology.depth);
    const kinetics = this.kinetics;
    if (kinetics && !kinetics.start(equilibrium, controls)) this.warnings |= 1 << Warning.noPressure;
    const holdHeight = settings[Setting.holdHeight] != 0;
    this.warnings |= this.control.start(
      holdHeight,
      this.shape.minorRadius,
      max(0, this.resistance),
      !isNaN(imposedCurrent),
    );
    return Status.ok;
  }

  /** Without given sizes, the guess fills most of the room that the limiter leaves. */
  private guess(): Guess {
    const settings = this.settings;
    const r = settings[Setting.guessR];
    const z = settings[Setting.guessZ];
    if (!isNaN(settings[Setting.guessHalfWidth])) {
      return new Guess(r, z, settings[Setting.guessHalfWidth], settings[Setting.guessHalfHeight]);
    }
    const limiter = this.tokamak.limiter;
    const grid = this.tokamak.grid;
    const elongation = clamp((0.8 * grid.dz) / grid.dr, 1, 1.6);
    const halfWidth = max(0.9 * limiter.clearance(r, z, elongation), 3 * grid.dr);
    return new Guess(r, z, halfWidth, elongation * halfWidth);
  }

  /** Currents ramp through a step; voltages hold for all of it. */
  private readSignals(controls: Controls, approach: f64): void {
    const circuits = this.circuits;
    for (let i = 0; i < this.tokamak.coils; i++) {
      const signal = circuits.drives[i] == Drive.passive ? 0 : this.sign * controls.signals[i];
      circuits.signals[i] =
        circuits.drives[i] == Drive.current && approach < 1 ? mix(this.signals[i], signal, approach) : signal;
    }
  }

  /**
   * Tries a substep without accepting it.
   * @param approach its fraction of what remains of the step
   * @returns its difficulty: above 1 it was too long, and infinite if it has no solution
   */
  attempt(controls: Controls, length: f64, approach: f64): f64 {
    const equilibrium = this.equilibrium;
    const values = controls.values;
    const step = this.step;
    const kinetics = this.kinetics;
    const pressureChange = kinetics ? kinetics.advance(controls, length, approach) : 0;

    step.begin(length);
    this.readSignals(controls, approach);
    this.circuits.begin(step);
    if (!isNaN(values[Control.targetR])) this.control.radial.target = values[Control.targetR];
    if (!isNaN(values[Control.targetZ])) this.control.vertical.target = values[Control.targetZ];
    this.control.begin(length);
    const imposedF = abs(values[Control.toroidalField]) * this.settings[Setting.fieldRadius];
    equilibrium.functions.vacuumF = isNaN(imposedF) ? this.vacuumF : mix(this.vacuumF, imposedF, approach);
    this.plasma.imposedCurrent = mix(this.ip, abs(values[Control.plasmaCurrent]), approach);

    // A parabola predicts a moving plasma better, but in a quiet one it only magnifies the last errors.
    const curved = !this.troubled && this.miss > 3 * this.tolerance(length);
    this.plasma.begin(step, curved);
    this.estimates.extrapolate(step, curved, equilibrium.psi);
    equilibrium.topology.axis.set(this.axisR, this.axisZ, 0);
    const before = equilibrium.iterations;
    const search = this.troubled || this.substeps % SEARCH_EVERY == 0;
    const solved = equilibrium.solve(this.plasma, this.circuits, this.tolerance(length), ITERATIONS, search);
    this.troubled = !solved;
    if (!solved) this.plasma.expire();
    if (!solved || equilibrium.functions.reversesField) return Infinity;
    this.effort += equilibrium.iterations - before;

    this.estimates.extrapolate(step, false, this.estimate);
    this.miss = equilibrium.largestDifference(this.estimate) / equilibrium.topology.depth;
    return max(this.miss / ALLOWED_MISS, pressureChange / ALLOWED_PRESSURE_CHANGE);
  }

  /** Accepts the last attempt. */
  commit(): void {
    this.advanceState();
    this.control.commit(this.shape.minorRadius, max(0, this.resistance), !isNaN(this.plasma.imposedCurrent));
    this.substeps++;
    if (this.effort < REFRESH_EVERY) return;
    this.effort = 0;
    this.plasma.expire();
  }

  /** Disconnects the feedback for good, leaving the coils as it last drove them. */
  openLoop(): void {
    this.signals.copyFrom(this.circuits.applied);
    this.circuits.regulators.length = 0;
    this.plasma.probed = true;
  }

  /** A substep in which no flux decays and no heat flows, with the signals as they are. */
  passInstant(controls: Controls): bool {
    this.step.forget();
    if (!isFinite(this.attempt(controls, INSTANT, 0))) return false;
    this.advanceState();
    return true;
  }

  private advanceState(): void {
    const equilibrium = this.equilibrium;
    this.step.commit();
    this.plasma.commit(equilibrium);
    this.estimate.copyFrom(equilibrium.psi);
    equilibrium.addStep(this.estimate);
    this.estimates.push(this.estimate);
    this.accept();
    const kinetics = this.kinetics;
    if (kinetics) kinetics.commit(equilibrium, this.surfaces, this.step.length);
    else this.mesh.update(this.surfaces, equilibrium.topology.depth);
  }

  private accept(): void {
    const equilibrium = this.equilibrium;
    this.circuits.commit(equilibrium.currents, equilibrium.plasmaLinkage);
    this.signals.copyFrom(this.circuits.signals);
    this.ip = equilibrium.ip;
    this.vacuumF = equilibrium.functions.vacuumF;
    this.axisR = equilibrium.topology.axis.r;
    this.axisZ = equilibrium.topology.axis.z;
    this.surfaces.trace();
    this.shape.update();
    this.health.observe();
  }
}
