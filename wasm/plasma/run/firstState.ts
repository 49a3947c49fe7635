import { Status } from '../../../src/solver/bridge/codes';
import { Guide } from '../design/guide';
import { FirstEquilibrium, Guess } from '../equilibrium/firstEquilibrium';
import { StaticPlasma } from '../equilibrium/fixedShape';
import { INTERVALS, newTable } from '../equilibrium/fluxFunctions';
import { Solution } from '../equilibrium/solution';
import { Tokamak } from '../machine/tokamak';
import { Vector } from '../math/arrays';
import { clamp } from '../math/scalars';
import { Spec } from '../spec/spec';
import { Geometry } from '../transport/geometry';
import { Kinetics } from '../transport/kinetics';

/** Of the pressure, between one round and the next. */
const PRESSURE_TOLERANCE: f64 = 1e-3;
/** In which a guide finds its weights. */
const GUIDED_ROUNDS = 5;
const ROUNDS = 8;

/** Without given sizes, the guess fills most of the room that the limiter leaves. */
export function readGuess(tokamak: Tokamak, spec: Spec): Guess {
  const r = spec.number('r');
  const z = spec.number('z');
  if (spec.has('halfWidth')) {
    const given = spec.number('halfWidth');
    return new Guess(r, z, given, spec.numberOr('halfHeight', given));
  }
  const grid = tokamak.grid;
  const elongation = clamp((0.8 * grid.dz) / grid.dr, 1, 1.6);
  const halfWidth = max(0.9 * tokamak.limiter.clearance(r, z, elongation), 3 * grid.dr);
  return new Guess(r, z, halfWidth, elongation * halfWidth);
}

/**
 * The first equilibrium, in force balance with the first profiles. Those are given on ρ, whose place in the
 * flux depends on the equilibrium, so the two are found in turns.
 */
@final
export class FirstState {
  private readonly slope: Vector = newTable();
  private readonly lastSlope: Vector = newTable();

  constructor(
    private readonly solution: Solution,
    private readonly geometry: Geometry,
    private readonly kinetics: Kinetics | null,
    private readonly plasma: StaticPlasma,
    private readonly first: FirstEquilibrium,
  ) {}

  /** The equilibrium that the given currents hold, if there is one near the guess. */
  find(): Status {
    // Held at the guess, the plasma takes on its true pressure before the coils have to balance it.
    for (let round = 0; round < ROUNDS && this.setsPressure && this.first.sketch(round > 0); round++)
      if (this.renewPressure() < 10 * PRESSURE_TOLERANCE) break;
    const status = this.first.solve();
    const kinetics = this.kinetics;
    if (kinetics && status == Status.ok && !this.setsPressure) {
      this.measure();
      kinetics.fillFirstProfiles(this.solution.equilibrium);
    }
    return this.refine(status);
  }

  /** The one that ideal actuators hold. The profiles must set the pressure. */
  guided(guide: Guide, guess: Guess): Status {
    const equilibrium = this.solution.equilibrium;
    equilibrium.seed(this.plasma.ip, guess.r, guess.z, guess.halfWidth, guess.halfHeight, guide);
    for (let round = 0; round < ROUNDS; round++) {
      if (!equilibrium.solve(this.plasma, guide, 1e-8, 300, true)) return Status.noClosedSurfaces;
      if (this.renewPressure() < PRESSURE_TOLERANCE && round >= GUIDED_ROUNDS) break;
      if (round >= GUIDED_ROUNDS) continue;
      guide.emphasise(equilibrium);
      guide.begin(1, this.plasma.ip);
    }
    return Status.ok;
  }

  /** The one at the guess, by trimming the coils. */
  trim(): Status {
    return this.refine(this.first.trimAtGuess());
  }

  private get setsPressure(): bool {
    const kinetics = this.kinetics;
    return kinetics ? kinetics.first.setPressure : false;
  }

  private refine(status: Status): Status {
    for (let round = 0; round < ROUNDS && this.setsPressure && status == Status.ok; round++) {
      if (this.renewPressure() < PRESSURE_TOLERANCE) break;
      status = this.first.settleAgain();
    }
    return status;
  }

  private measure(): void {
    this.solution.measure();
    this.geometry.update(this.solution);
  }

  /** @returns its relative change */
  private renewPressure(): f64 {
    const slope = this.slope;
    this.measure();
    this.lastSlope.copyFrom(slope);
    this.kinetics!.fitFirstPressure(this.solution.equilibrium, slope);
    this.plasma.pressureSlope = slope;
    let change: f64 = 0;
    let size: f64 = 0;
    for (let i = 0; i <= INTERVALS; i++) {
      change += abs(slope[i] - this.lastSlope[i]);
      size += abs(slope[i]);
    }
    return size > 0 ? change / size : 0;
  }
}
