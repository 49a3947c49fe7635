import { MAX_GROWTH_RATE, Status, Warning } from '../../../src/solver/bridge/codes';
import { Circuits } from '../circuits/circuits';
import { DiffusingPlasma } from '../circuits/diffusingPlasma';
import { Drive, readDrives } from '../circuits/drives';
import { InductivePlasma } from '../circuits/inductivePlasma';
import { LumpedPlasma } from '../circuits/lumpedPlasma';
import { ControlSystem } from '../control/controlSystem';
import { Gauges } from '../control/gauges';
import { PositionControl } from '../control/positionControl';
import { Hold } from '../control/steering';
import { ConductorModel, Equilibrium } from '../equilibrium/equilibrium';
import { FirstEquilibrium, Guess } from '../equilibrium/firstEquilibrium';
import { ProfileShape, StaticPlasma } from '../equilibrium/fixedShape';
import { tableLevels } from '../equilibrium/fluxFunctions';
import { Solution } from '../equilibrium/solution';
import { Splines } from '../equilibrium/splines';
import { Trim } from '../equilibrium/trim';
import { Tokamak } from '../machine/tokamak';
import { Vector } from '../math/arrays';
import { TimeStep } from '../math/history';
import { clamp, mix, square } from '../math/scalars';
import { Spec } from '../spec/spec';
import { ProfileWaveform, Waveform } from '../spec/waveforms';
import { Geometry } from '../transport/geometry';
import { Kinetics } from '../transport/kinetics';
import { Mesh, spacedPoints } from '../transport/mesh';
import { Guide } from '../design/guide';
import { Disturbances } from './disturbances';
import { FirstState, readGuess } from './firstState';
import { Health } from './health';
import { Prediction } from './prediction';

/** [s] Shorter substeps would reach the Alfvén time, where a massless plasma means nothing. */
export const SHORTEST_SUBSTEP: f64 = 1e-7;
const ITERATIONS = 40;
/** Substeps between searches for new X-points, and iterations between refreshes of the plasma's circuit matrix. */
const SEARCH_EVERY = 8;
const REFRESH_EVERY = 400;
/** What one substep may bring: a miss of the flux's prediction, and a change of pressure. Both are relative. */
const ALLOWED_MISS: f64 = 4e-3;
const ALLOWED_PRESSURE_CHANGE: f64 = 0.05;
/** A stride aims at this share of the longest substep that resolves a free plasma's growth. */
const STRIDE_GROWTH: f64 = 0.4;
/** A stride that turns out longer than this many times its aim is not taken. */
const ROUGHEST: f64 = 1.5;
/** Its error in time is far above the iteration's tolerance, which may so be looser by this factor. */
const STRIDE_LOOSENING: f64 = 3;
/** A guided run only prepares a real one, so it may be rougher. */
const GUIDED_LEEWAY: f64 = 3;
const GUIDED_TOLERANCE: f64 = 3e-5;
/**
 * Where an X-point appears or gives way, the flux jumps by a little, and no substep is short enough to converge there.
 * After this many recent failures, one is let over that jump.
 */
const STALLS: f64 = 1.5;
const STALLED_TOLERANCE: f64 = 1e-4;
/** Of the plasma's half-width. */
const FAR_OFF: f64 = 0.125;
/** [s] Far shorter than any decay time. */
const INSTANT: f64 = 1e-10;

/** The plasma and its circuits through time, one implicit substep after another. */
@final
export class Discharge {
  readonly equilibrium: Equilibrium;
  readonly circuits: Circuits;
  readonly plasma: InductivePlasma;
  readonly kinetics: Kinetics | null;
  readonly system: ControlSystem;
  /** In a scenario's first pass, it takes the place of the circuits and their control. */
  readonly guide: Guide | null;
  readonly control: PositionControl;
  readonly health: Health;
  readonly mesh: Mesh;
  readonly sign: f64;
  /** A bit for each `Warning`. */
  warnings: i32 = 0;
  /** What the artificial loop voltage has supplied so far [Wb]. */
  artificialFlux: f64 = 0;
  /** What was added to each coil's first current, and stays added [A]. */
  readonly trim: Vector;
  /** R and Z of an equilibrium that the given currents hold, but that the run could not start from. */
  readonly abandonedAxis: Vector = Vector.of(2);

  /**
   * The last attempt's length over that of the longest stride that would be accurate. It is infinite where something
   * happened that no stride may hold.
   */
  roughness: f64 = Infinity;

  private readonly tokamak: Tokamak;
  private readonly disturbances: Disturbances;
  private readonly geometry: Geometry;
  private readonly profile: ProfileShape;
  private readonly guess: Guess;
  private readonly firstWallCurrents: Vector;
  /** [Ω] */
  private readonly lumpedResistance: f64;
  /** For the end of the present step. */
  private readonly wantedSignals: Vector;
  private readonly wantedCurrent: Waveform;
  private readonly wantedField: Waveform;
  private readonly wantedPprime: ProfileWaveform;
  private readonly wantedFfprime: ProfileWaveform;
  private readonly step: TimeStep;
  private readonly prediction: Prediction;
  /** As of the last accepted substep, like the next four. */
  readonly signals: Vector;
  private ip: f64 = 0;
  private vacuumF: f64 = 0;
  private axisR: f64 = 0;
  private axisZ: f64 = 0;
  private time: f64 = 0;
  /** Substeps so far, with a stride as its steps; and what the last attempt adds to them. */
  private substeps: i32 = 0;
  private span: i32 = 1;
  /** Iterations since the plasma's circuit matrix was refreshed. */
  private effort: i32 = 0;
  private readonly acceptedTables: ProfileShape;
  private stalls: f64 = 0;
  private troubled: bool = false;
  /** Of the last attempt that solved for an equilibrium. */
  private wasAccepted: bool = false;

  constructor(
    readonly solution: Solution,
    gauges: Gauges,
    spec: Spec,
  ) {
    const equilibrium = solution.equilibrium;
    const tokamak = equilibrium.tokamak;
    const start = spec.at('start');
    const profile = ProfileShape.read(start);
    const circuits = new Circuits(tokamak, readDrives(spec.at('drives')));
    const points = spec.at('mesh').number('profilePoints') as i32;
    const top = spec.at('plasma').at('pedestal').numberOr('rho', NaN);
    const mesh = new Mesh(spacedPoints(points, spec.at('mesh').number('ratio'), top));
    const geometry = new Geometry(mesh);
    let plasma: InductivePlasma;
    let kinetics: Kinetics | null = null;
    const resistance = spec.at('plasma').numberOr('resistance', 0);
    if (spec.at('plasma').isKind('kinetic')) {
      const splines = new Splines();
      const diffusing = new DiffusingPlasma(circuits, equilibrium, splines);
      plasma = diffusing;
      kinetics = new Kinetics(spec, geometry, diffusing, splines);
    } else {
      plasma = new LumpedPlasma(circuits, equilibrium, profile, resistance);
    }
    const system = new ControlSystem(solution, plasma, kinetics, circuits, gauges, spec);
    const control = system.position;
    this.system = system;
    this.wantedPprime = spec.at('imposed').profileWaveform('pprime', tableLevels());
    this.wantedFfprime = spec.at('imposed').profileWaveform('ffprime', tableLevels());
    this.acceptedTables = new ProfileShape();
    this.guide = spec.has('guide') ? new Guide(tokamak, spec.at('guide')) : null;
    this.disturbances = new Disturbances(
      spec.at('disturbances'),
      spec.number('timeStep'),
      tokamak,
      circuits,
      control.vertical.motion,
    );
    this.plasma = plasma;
    this.kinetics = kinetics;
    this.lumpedResistance = resistance;
    this.firstWallCurrents = start.numbers('wallCurrents');
    this.trim = Vector.of(tokamak.coils);
    this.tokamak = tokamak;
    this.equilibrium = equilibrium;
    this.profile = profile;
    this.guess = readGuess(tokamak, start.at('guess'));
    this.circuits = circuits;
    this.mesh = mesh;
    this.geometry = geometry;
    this.control = control;
    this.health = new Health(equilibrium, control, kinetics);
    this.sign = solution.sign;
    this.ip = abs(start.number('plasmaCurrent'));
    this.vacuumF = abs(start.number('toroidalField')) * solution.fieldRadius;
    this.wantedSignals = spec.listWaveform('signals', tokamak.coils);
    this.wantedCurrent = spec.at('imposed').waveform('plasmaCurrent');
    this.wantedField = spec.at('imposed').waveform('toroidalField');
    const step = new TimeStep();
    this.step = step;
    this.prediction = new Prediction(equilibrium, step);
    this.signals = Vector.of(tokamak.coils);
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

  /** Short steps would magnify its noise into coil voltages. */
  private tolerance(stepLength: f64): f64 {
    if (this.guide) return GUIDED_TOLERANCE;
    const usual = clamp(1e-2 * stepLength, 2e-8, 1e-6 * min<f64>(this.span, STRIDE_LOOSENING));
    // A falling plasma that still moves by little more than the tolerance would be held back by it.
    return isFinite(this.control.longestStep)
      ? clamp(0.01 * this.prediction.miss, max(2e-8, 0.05 * usual), usual)
      : usual;
  }

  start(): Status {
    const equilibrium = this.equilibrium;
    const control = this.control;
    const ip = this.wantedCurrent.isGiven ? abs(this.wantedCurrent.value) : this.ip;
    if (this.wantedField.isGiven) this.vacuumF = abs(this.wantedField.value) * this.solution.fieldRadius;
    equilibrium.functions.vacuumF = this.vacuumF;
    this.plasma.imposedCurrent = this.wantedCurrent.isGiven ? ip : NaN;

    this.acceptedTables.copyFrom(this.profile);
    this.followTables(1);
    const trim = this.firstCurrents();
    const plasma = new StaticPlasma(this.profile, ip);
    const first = new FirstEquilibrium(equilibrium, plasma, trim, this.guess);
    const state = new FirstState(this.solution, this.geometry, this.kinetics, plasma, first);
    first.mayHoldHeight = control.vertical.hold == Hold.artificialField;
    const guide = this.guide;
    if (guide) guide.begin(1, ip);
    let status = guide ? state.guided(guide, this.guess) : state.find();
    if (status != Status.ok) return status;
    this.beginFrom(trim);

    if (trim.isByFeedback && !first.trimmed && this.isOutOfReach()) {
      this.abandonedAxis[0] = this.axisR;
      this.abandonedAxis[1] = this.axisZ;
      status = state.trim();
      if (status == Status.ok) this.warnings |= 1 << Warning.abandonedStart;
      else status = state.find();
      if (status != Status.ok) return status;
      this.beginFrom(trim);
    }
    if (first.straightened) this.warnings |= 1 << Warning.hollowProfile;
    if (first.trimmed) this.warnings |= 1 << Warning.trimmed;
    const kinetics = this.kinetics;
    if (kinetics && kinetics.first.isAtFloor) this.warnings |= 1 << Warning.noPressure;
    if (kinetics) kinetics.acceptStart();
    if (!guide) this.warnings |= this.system.start();
    return Status.ok;
  }

  /** Whether the given currents hold the plasma far from the radial feedback's target, or where it cannot be caught. */
  private isOutOfReach(): bool {
    const target = this.control.radial.wanted.value;
    const detour = abs(this.axisR - target) - abs(this.guess.r - target);
    return (
      detour > FAR_OFF * this.guess.halfWidth || this.control.vertical.motion.growthRate >= MAX_GROWTH_RATE
    );
  }

  private followTables(approach: f64): void {
    if (!this.wantedPprime.isGiven && !this.wantedFfprime.isGiven) return;
    this.profile.copyFrom(this.acceptedTables);
    this.wantedPprime.approach(approach, this.profile.pprime);
    this.wantedFfprime.approach(approach, this.profile.ffprime);
  }

  private firstCurrents(): Trim {
    const tokamak = this.tokamak;
    const circuits = this.circuits;
    const currents = Vector.of(tokamak.resistance.length);
    const movable = Vector.of(tokamak.coils);
    this.readFirstSignals();
    for (let i = 0; i < tokamak.coils; i++) {
      currents[i] = circuits.signals[i] / this.signalPerAmpere(i);
      movable[i] = circuits.drives[i] == Drive.passive ? 0 : 1;
    }
    for (let i = tokamak.coils; i < currents.length; i++)
      currents[i] = this.sign * this.firstWallCurrents[i - tokamak.coils];
    const guide = this.guide;
    if (guide) guide.given.copyFrom(currents);
    const trim = new Trim(this.equilibrium, currents, movable);
    trim.chooseCoils(this.control.vertical.pattern, this.control.radial.pattern);
    return trim;
  }

  /** Takes the solved equilibrium as the whole past. */
  private beginFrom(trim: Trim): void {
    const equilibrium = this.equilibrium;
    for (let i = 0; i < this.trim.length; i++) this.trim[i] = trim.change[i];
    this.readFirstSignals();
    this.circuits.applied.copyFrom(this.circuits.signals);
    this.prediction.start();
    this.plasma.start(equilibrium);
    this.health.forget();
    this.accept(0);
    this.geometry.update(this.solution);
    const kinetics = this.kinetics;
    if (kinetics) kinetics.start(equilibrium);
    if (!this.guide) this.control.survey();
  }

  /** In the circuits' terms: amperes, or the volts of a steady current. */
  private signalPerAmpere(coil: i32): f64 {
    return this.circuits.drives[coil] == Drive.current ? 1 : this.tokamak.resistance[coil];
  }

  private readFirstSignals(): void {
    const signals = this.circuits.signals;
    this.readSignals(1);
    for (let i = 0; i < signals.length; i++) signals[i] = this.system.supplies.steady(i, signals[i]);
  }

  /** Currents ramp through a step; voltages hold for all of it. */
  private readSignals(approach: f64): void {
    const circuits = this.circuits;
    for (let i = 0; i < this.tokamak.coils; i++) {
      const turns = circuits.drives[i] == Drive.current ? this.tokamak.conductors[i].signalTurns : 1;
      const given = circuits.drives[i] == Drive.passive ? 0 : (this.sign * this.wantedSignals[i]) / turns;
      const signal = given + this.trim[i] * this.signalPerAmpere(i);
      circuits.signals[i] =
        circuits.drives[i] == Drive.current && approach < 1 ? mix(this.signals[i], signal, approach) : signal;
    }
  }

  /**
   * Tries a substep without accepting it.
   * @param approach its fraction of what remains of the step
   * @returns its difficulty: above 1 it was too long, and infinite if it has no solution
   */
  attempt(length: f64, approach: f64, span: i32 = 1): f64 {
    this.span = span;
    this.roughness = Infinity;
    const equilibrium = this.equilibrium;
    const step = this.step;
    const kinetics = this.kinetics;
    const guide = this.guide;
    const isRunning = !this.plasma.probed && !guide;
    if (isRunning) {
      this.disturbances.begin(this.time, length);
      this.system.beginSources(length);
    }
    const pressureChange = kinetics ? kinetics.advance(length, approach, this.disturbances.cooling, span) : 0;
    // That needs no equilibrium to tell.
    if (isRunning && pressureChange > ALLOWED_PRESSURE_CHANGE && length > 2 * SHORTEST_SUBSTEP)
      return pressureChange / ALLOWED_PRESSURE_CHANGE;

    step.begin(length);
    this.readSignals(approach);
    this.circuits.begin(step);
    if (isRunning) this.system.begin(this.time, length, span, approach);
    equilibrium.functions.vacuumF = this.nextVacuumF(approach);
    this.plasma.imposedCurrent = mix(this.ip, abs(this.wantedCurrent.value), approach);

    this.followTables(approach);
    if (guide) guide.begin(approach, this.plasma.imposedCurrent);
    const conductors: ConductorModel = guide ? guide : this.circuits;

    // A parabola predicts a moving plasma better, but in a quiet one it only magnifies the last errors.
    const curved = !this.troubled && this.prediction.miss > 3 * this.tolerance(length);
    this.plasma.begin(step, curved);
    this.prediction.apply(curved);
    equilibrium.topology.axis.set(this.axisR, this.axisZ, 0);
    const before = equilibrium.iterations;
    const search = this.troubled || this.substeps % SEARCH_EVERY < span;
    const loosest = guide ? GUIDED_LEEWAY * this.stalls * this.stalls * STALLED_TOLERANCE : STALLED_TOLERANCE;
    const tolerance = max(this.tolerance(length), this.stalls > STALLS ? loosest : 0);
    // What was learnt in a rejected attempt may lead back to its solution, such as one with a saturated supply.
    equilibrium.isLikeLast = this.wasAccepted;
    this.wasAccepted = false;
    const solved = equilibrium.solve(this.plasma, conductors, tolerance, ITERATIONS, search);
    this.stalls = solved ? 0.7 * this.stalls : this.stalls + 1;
    if (guide && this.stalls > 2 * STALLS) guide.relax();
    this.troubled = !solved;
    if (!solved) this.plasma.expire();
    if (!solved || equilibrium.functions.reversesField) return Infinity;
    this.effort += equilibrium.iterations - before;

    this.prediction.compare();
    this.roughness = this.measureRoughness();
    const change = max(this.prediction.miss / ALLOWED_MISS, pressureChange / ALLOWED_PRESSURE_CHANGE);
    if (guide) return min(change / GUIDED_LEEWAY, length <= guide.timeStep ? 0.1 : Infinity);
    const unresolved = max(this.disturbances.difficulty, this.control.difficulty(length));
    return max(unresolved, change);
  }

  /** Tries many steps as one substep. @returns whether it may be accepted */
  attemptStride(steps: i32, timeStep: f64): bool {
    if (!(this.attempt(steps * timeStep, 1, steps) <= 1)) this.roughness = Infinity;
    return this.roughness <= ROUGHEST;
  }

  private measureRoughness(): f64 {
    const kinetics = this.kinetics;
    if (this.disturbances.difficulty > 0 || this.system.supplies.isSwitching) return Infinity;
    const ofError = this.prediction.roughness(
      kinetics != null || this.system.isSteering,
      kinetics ? kinetics.miss : 0,
    );
    return max(ofError, this.step.length / (STRIDE_GROWTH * this.control.longestStep));
  }

  /** Accepts the last attempt. */
  commit(): void {
    if (!this.guide) this.system.supplies.commit(this.equilibrium.plasmaLinkage, this.equilibrium.currents);
    this.advanceState();
    this.artificialFlux += this.plasma.loopVoltage * this.step.length;
    this.time += this.step.length;
    if (!this.guide) this.system.commit(this.time, this.span);
    this.substeps += this.span;
    if (this.effort < REFRESH_EVERY) return;
    this.effort = 0;
    this.plasma.expire();
  }

  /** Disconnects the feedback for good, leaving the coils as it last drove them. */
  openLoop(): void {
    this.signals.copyFrom(this.circuits.applied);
    this.circuits.regulators.length = 0;
    this.circuits.supplies = null;
    this.circuits.pushes.clear();
    this.plasma.probed = true;
    const kinetics = this.kinetics;
    if (kinetics) kinetics.pressure.hurry();
  }

  /**
   * A substep in which no flux decays and no heat flows, with the signals as they are.
   * @param cooling a factor on the temperatures
   */
  passInstant(cooling: f64): bool {
    this.disturbances.cooling = cooling;
    this.step.forget();
    if (!isFinite(this.attempt(INSTANT, 0))) return false;
    this.advanceState();
    return true;
  }

  private advanceState(): void {
    const equilibrium = this.equilibrium;
    const ratio = this.step.ratio;
    this.step.commit();
    this.wasAccepted = true;
    this.plasma.commit(equilibrium);
    this.prediction.commit();
    this.accept(ratio);
    const kinetics = this.kinetics;
    if (kinetics) kinetics.commit(this.solution, this.step.length);
    else this.geometry.update(this.solution);
  }

  /** @param ratio of the substep to the one before, or 0 */
  private accept(ratio: f64): void {
    const equilibrium = this.equilibrium;
    this.circuits.commit(equilibrium.currents, equilibrium.plasmaLinkage);
    this.signals.copyFrom(this.circuits.signals);
    const guide = this.guide;
    if (guide) guide.commit();
    if (!this.kinetics) this.acceptedTables.copyFrom(this.profile);
    this.ip = equilibrium.ip;
    this.vacuumF = equilibrium.functions.vacuumF;
    this.axisR = equilibrium.topology.axis.r;
    this.axisZ = equilibrium.topology.axis.z;
    this.solution.measure(ratio);
    this.health.observe();
  }
}
