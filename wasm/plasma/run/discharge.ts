import { Status, Warning } from '../../../src/solver/bridge/codes';
import { Circuits } from '../circuits/circuits';
import { DiffusingPlasma } from '../circuits/diffusingPlasma';
import { Drive, readDrives } from '../circuits/drives';
import { InductivePlasma } from '../circuits/inductivePlasma';
import { LumpedPlasma } from '../circuits/lumpedPlasma';
import { PositionControl, Steering } from '../control/positionControl';
import { Response } from '../control/response';
import { Equilibrium, FixedConductors } from '../equilibrium/equilibrium';
import { FirstEquilibrium, Guess } from '../equilibrium/firstEquilibrium';
import { ProfileShape, StaticPlasma } from '../equilibrium/fixedShape';
import { Solution } from '../equilibrium/solution';
import { Splines } from '../equilibrium/splines';
import { Tokamak } from '../machine/tokamak';
import { Vector } from '../math/arrays';
import { History, TimeStep } from '../math/history';
import { clamp, mix, square } from '../math/scalars';
import { Spec } from '../spec/spec';
import { Waveform } from '../spec/waveforms';
import { Kinetics } from '../transport/kinetics';
import { Mesh } from '../transport/mesh';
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

/** Without given sizes, the guess fills most of the room that the limiter leaves. */
function readGuess(tokamak: Tokamak, spec: Spec): Guess {
  const r = spec.number('r');
  const z = spec.number('z');
  if (spec.has('halfWidth')) {
    const given = spec.number('halfWidth');
    return new Guess(r, z, given, spec.has('halfHeight') ? spec.number('halfHeight') : given);
  }
  const grid = tokamak.grid;
  const elongation = clamp((0.8 * grid.dz) / grid.dr, 1, 1.6);
  const halfWidth = max(0.9 * tokamak.limiter.clearance(r, z, elongation), 3 * grid.dr);
  return new Guess(r, z, halfWidth, elongation * halfWidth);
}

/** The plasma and its circuits through time, one implicit substep after another. */
@final
export class Discharge {
  readonly equilibrium: Equilibrium;
  readonly circuits: Circuits;
  readonly plasma: InductivePlasma;
  readonly kinetics: Kinetics | null;
  readonly control: PositionControl;
  readonly health: Health;
  readonly mesh: Mesh;
  readonly sign: f64;
  /** A bit for each `Warning`. */
  warnings: i32 = 0;
  /** What the artificial loop voltage has supplied so far [Wb]. */
  artificialFlux: f64 = 0;

  private readonly tokamak: Tokamak;
  private readonly profile: ProfileShape;
  private readonly guess: Guess;
  /** [Ω] */
  private lumpedResistance: f64 = 0;
  /** For the end of the present step. */
  private readonly wantedSignals: Vector;
  private readonly wantedCurrent: Waveform;
  private readonly wantedField: Waveform;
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
    private readonly solution: Solution,
    spec: Spec,
  ) {
    const equilibrium = solution.equilibrium;
    const tokamak = equilibrium.tokamak;
    const start = spec.at('start');
    const profile = ProfileShape.read(start);
    const circuits = new Circuits(tokamak, readDrives(spec.at('drives')));
    const mesh = new Mesh(spec.at('mesh').number('profilePoints') as i32, spec.at('mesh').number('ratio'));
    const response = new Response(equilibrium, circuits);
    const radial = new Steering(response.radial, tokamak, spec.at('controllers').at('radial'), 1);
    const vertical = new Steering(response.vertical, tokamak, spec.at('controllers').at('vertical'), -1);
    const control = new PositionControl(equilibrium, circuits, response, radial, vertical);
    this.tokamak = tokamak;
    this.equilibrium = equilibrium;
    this.profile = profile;
    this.guess = readGuess(tokamak, start.at('guess'));
    this.circuits = circuits;
    this.mesh = mesh;
    this.control = control;
    this.health = new Health(equilibrium, control);
    this.sign = solution.sign;
    this.ip = abs(start.number('plasmaCurrent'));
    this.vacuumF = abs(start.number('toroidalField')) * solution.fieldRadius;
    this.wantedSignals = spec.listWaveform('signals', tokamak.coils);
    this.wantedCurrent = spec.at('imposed').waveform('plasmaCurrent');
    this.wantedField = spec.at('imposed').waveform('toroidalField');
    this.estimates = new History(tokamak.grid.size);
    this.estimate = Vector.of(tokamak.grid.size);
    this.signals = Vector.of(tokamak.coils);
    if (spec.at('plasma').isKind('kinetic')) {
      const splines = new Splines();
      const plasma = new DiffusingPlasma(circuits, equilibrium, splines);
      this.plasma = plasma;
      this.kinetics = new Kinetics(spec, mesh, plasma, splines);
    } else {
      const resistance = spec.at('plasma').number('resistance');
      this.lumpedResistance = resistance;
      this.plasma = new LumpedPlasma(circuits, equilibrium, profile, resistance);
      this.kinetics = null;
    }
  }

  /** [Ω] */
  get resistance(): f64 {
    const kinetics = this.kinetics;
    return kinetics ? kinetics.ohmicPower / square(this.equilibrium.ip) : this.lumpedResistance;
  }

  /** R·Bφ outside the plasma, a fraction of the way to the imposed field. */
  private nextVacuumF(approach: f64): f64 {
    const imposed = abs(this.wantedField.value) * this.solution.fieldRadius;
    return this.wantedField.isGiven ? mix(this.vacuumF, imposed, approach) : this.vacuumF;
  }

  /** A loose tolerance delays instabilities, and short steps would magnify its noise into coil voltages. */
  private tolerance(stepLength: f64): f64 {
    return clamp(1e-2 * stepLength, 2e-8, 1e-6);
  }

  start(): Status {
    const equilibrium = this.equilibrium;
    const circuits = this.circuits;
    const currents = Vector.of(this.tokamak.resistance.length);
    this.readSignals(1);
    circuits.applied.copyFrom(circuits.signals);
    for (let i = 0; i < this.tokamak.coils; i++) {
      currents[i] =
        circuits.signals[i] / (circuits.drives[i] == Drive.current ? 1 : this.tokamak.resistance[i]);
    }
    const ip = this.wantedCurrent.isGiven ? abs(this.wantedCurrent.value) : this.ip;
    if (this.wantedField.isGiven) this.vacuumF = abs(this.wantedField.value) * this.solution.fieldRadius;
    equilibrium.functions.vacuumF = this.vacuumF;
    const plasma = new StaticPlasma(this.profile, ip);
    const first = new FirstEquilibrium(equilibrium, plasma, new FixedConductors(currents), this.guess);
    const status = first.solve();
    if (status != Status.ok) return status;
    if (first.straightened) this.warnings |= 1 << Warning.hollowProfile;
    if (equilibrium.radialField != 0 || equilibrium.verticalField != 0)
      this.warnings |= 1 << Warning.trimField;

    this.estimates.reset(equilibrium.psi);
    this.plasma.start(equilibrium);
    this.accept();
    this.mesh.update(this.solution);
    const kinetics = this.kinetics;
    if (kinetics && !kinetics.start(equilibrium)) this.warnings |= 1 << Warning.noPressure;
    this.warnings |= this.control.start(
      this.solution.shape.minorRadius,
      max(0, this.resistance),
      this.wantedCurrent.isGiven,
    );
    return Status.ok;
  }

  /** Currents ramp through a step; voltages hold for all of it. */
  private readSignals(approach: f64): void {
    const circuits = this.circuits;
    for (let i = 0; i < this.tokamak.coils; i++) {
      const turns = circuits.drives[i] == Drive.current ? this.tokamak.conductors[i].signalTurns : 1;
      const signal = circuits.drives[i] == Drive.passive ? 0 : (this.sign * this.wantedSignals[i]) / turns;
      circuits.signals[i] =
        circuits.drives[i] == Drive.current && approach < 1 ? mix(this.signals[i], signal, approach) : signal;
    }
  }

  /**
   * Tries a substep without accepting it.
   * @param approach its fraction of what remains of the step
   * @returns its difficulty: above 1 it was too long, and infinite if it has no solution
   */
  attempt(length: f64, approach: f64): f64 {
    const equilibrium = this.equilibrium;
    const step = this.step;
    const kinetics = this.kinetics;
    const pressureChange = kinetics ? kinetics.advance(length, approach) : 0;

    step.begin(length);
    this.readSignals(approach);
    this.circuits.begin(step);
    this.control.begin(length);
    equilibrium.functions.vacuumF = this.nextVacuumF(approach);
    this.plasma.imposedCurrent = mix(this.ip, abs(this.wantedCurrent.value), approach);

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
    this.artificialFlux += this.plasma.loopVoltage * this.step.length;
    this.control.commit(
      this.solution.shape.minorRadius,
      max(0, this.resistance),
      !isNaN(this.plasma.imposedCurrent),
    );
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
  passInstant(): bool {
    this.step.forget();
    if (!isFinite(this.attempt(INSTANT, 0))) return false;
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
    if (kinetics) kinetics.commit(this.solution, this.step.length);
    else this.mesh.update(this.solution);
  }

  private accept(): void {
    const equilibrium = this.equilibrium;
    this.circuits.commit(equilibrium.currents, equilibrium.plasmaLinkage);
    this.signals.copyFrom(this.circuits.signals);
    this.ip = equilibrium.ip;
    this.vacuumF = equilibrium.functions.vacuumF;
    this.axisR = equilibrium.topology.axis.r;
    this.axisZ = equilibrium.topology.axis.z;
    this.solution.measure();
    this.health.observe();
  }
}
