import { Vector } from '../../math/arrays';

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
  /** External heating in all [W]. */
  power: f64 = 0;

  constructor(points: i32) {
    this.electronHeat = Vector.of(points);
    this.ionHeat = Vector.of(points);
    this.particles = Vector.of(points);
    this.current = Vector.of(points);
  }

  clear(): void {
    this.electronHeat.clear();
    this.ionHeat.clear();
    this.particles.clear();
    this.current.clear();
    this.power = 0;
  }
}

/** Anything that heats, fuels or drives current. It is asked before each substep. */
export abstract class Source {
  abstract addTo(deposition: Deposition): void;
}
