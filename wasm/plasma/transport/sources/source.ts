import { Vector } from '../../math/arrays';
import { Waveform } from '../../spec/waveforms';
import { Profiles } from '../profiles';

/** What all sources together give each cell of the mesh. */
@final
export class Deposition {
  /** [W] */
  readonly electronHeat: Vector;
  readonly ionHeat: Vector;
  /** Electrons [1/s]. */
  readonly particles: Vector;
  /** ⟨j·B⟩ along the plasma current [A·T/m²]. */
  readonly current: Vector;
  /** Of ions that have yet to slow down [J]. */
  readonly fastEnergy: Vector;
  /** In all [W]: external heating; fusion with its neutrons; the alphas' part; and what of that reaches the ions. */
  power: f64 = 0;
  fusionPower: f64 = 0;
  alphaPower: f64 = 0;
  alphaIonPower: f64 = 0;
  /** Whether any of it arrives all at once. */
  isPulse: bool = false;

  constructor(points: i32) {
    this.electronHeat = Vector.of(points);
    this.ionHeat = Vector.of(points);
    this.particles = Vector.of(points);
    this.current = Vector.of(points);
    this.fastEnergy = Vector.of(points);
  }

  clear(): void {
    this.electronHeat.clear();
    this.ionHeat.clear();
    this.particles.clear();
    this.current.clear();
    this.fastEnergy.clear();
    this.power = this.fusionPower = this.alphaPower = this.alphaIonPower = 0;
    this.isPulse = false;
  }
}

/** Anything that heats, fuels or drives current. */
export abstract class Source {
  /** The waveform that says how strong it is, and the watts or electrons a second of one unit of that. */
  level: Waveform = changetype<Waveform>(0);
  yieldPerUnit: f64 = 1;

  /** Asked in each pass of a step. @param dt 0 for a plasma that has just been switched on, infinite for a steady one */
  abstract addTo(deposition: Deposition, profiles: Profiles, dt: f64): void;

  /** Accepts what it last added. */
  commit(): void {}
}
