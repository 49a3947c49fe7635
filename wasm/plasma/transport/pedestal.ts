import { clamp, ELECTRON_VOLT, interpolate, mix, MU0 } from '../math/scalars';
import { Spec } from '../spec/spec';
import { Core } from './core';
import { Bound, Diffusion } from './diffusion';
import { Geometry } from './geometry';
import { atFace } from './mesh';
import { Profiles } from './profiles';

/** βN of the pedestal over Δ^0.75: our fit to 22 DIII-D H-modes, in place of the peeling-ballooning limit. */
const HEIGHT: f64 = 6.5;
/** Δ over √βp: Snyder et al., Phys. Plasmas 16, 056118 (2009). */
const WIDTH: f64 = 0.076;
const WIDEST: f64 = 0.15;
/** Of the L–H threshold: the power that the barrier conducts under a full pedestal. ELMs take the rest. */
const LEAK: f64 = 0.5;
/** Of the line-averaged density. */
const DENSEST: f64 = 0.85;
const PARTICLES_OVER_HEAT: f64 = 0.2;

/** The pressure at the top [Pa] at which βN = 6.5·Δ^0.75 and Δ = 0.076·√βp hold together. */
export function pedestalPressure(ip: f64, field: f64, a: f64, perimeter: f64): f64 {
  const perWidth = (HEIGHT * 1e-8 * ip * field) / (2 * MU0 * a);
  return Math.pow(perWidth * Math.pow(pedestalWidth(1, ip, perimeter), 0.75), 1.6);
}

/** In normalised poloidal flux. */
export function pedestalWidth(pressure: f64, ip: f64, perimeter: f64): f64 {
  return (WIDTH * sqrt(2 * MU0 * pressure) * perimeter) / (MU0 * ip);
}

/** The edge of an H-mode: where its barrier lies, and what limits the profiles there. */
export abstract class Pedestal {
  /** ρ at its top. */
  top: f64 = NaN;

  constructor(protected readonly core: Core) {}

  /**
   * Sets the barrier and the equations' bounds for a step.
   * @param lag the share of a value's distance from its limit that may remain
   * @param threshold of the L–H transition [W] @param factor on a predicted pressure
   */
  abstract impose(profiles: Profiles, lag: f64, threshold: f64, factor: f64): void;

  /** In L-mode, in place of `impose`. */
  release(): void {
    const equations = this.core.heat.equations;
    this.core.turbulence.setting.inPedestal.clear();
    for (let i = 0; i < this.core.mesh.points; i++) {
      equations.first.bounds[i] = equations.second.bounds[i] = Bound.none;
      this.core.particles.equation.bounds[i] = Bound.none;
    }
  }

  protected placeBarrier(): void {
    const rho = this.core.mesh.rho;
    const inPedestal = this.core.turbulence.setting.inPedestal;
    for (let i = 0; i < rho.length - 1; i++)
      inPedestal[i] = clamp((rho[i + 1] - this.top) / (rho[i + 1] - rho[i]), 0, 1);
  }
}

/** Values that hold at one point of the mesh, whatever that takes. Outside it, transport is at its lower bounds. */
@final
export class GivenPedestal extends Pedestal {
  private point: i32 = 0;
  private readonly electronTemperature: f64;
  private readonly ionTemperature: f64;
  private readonly density: f64;

  constructor(spec: Spec, core: Core) {
    super(core);
    this.top = spec.number('rho');
    this.electronTemperature = spec.number('electronTemperature');
    this.ionTemperature = spec.numberOr('ionTemperature', spec.number('electronTemperature'));
    this.density = spec.numberOr('density', NaN);
    while (core.mesh.rho[this.point] < this.top - 1e-9) this.point++;
  }

  impose(profiles: Profiles, lag: f64, _threshold: f64, _factor: f64): void {
    const equations = this.core.heat.equations;
    const i = this.point;
    this.placeBarrier();
    equations.first.bind(
      i,
      Bound.pinned,
      mix(this.electronTemperature, profiles.electronTemperature[i], lag),
    );
    equations.second.bind(i, Bound.pinned, mix(this.ionTemperature, profiles.ionTemperature[i], lag));
    if (!isNaN(this.density))
      this.core.particles.equation.bind(i, Bound.pinned, mix(this.density, profiles.density[i], lag));
  }
}

/** Ceilings on the density, and on the pressure, which Te and Ti share equally. They make no energy: weak heating does not reach them. */
@final
export class PredictedPedestal extends Pedestal {
  constructor(
    core: Core,
    private readonly geometry: Geometry,
  ) {
    super(core);
  }

  impose(profiles: Profiles, lag: f64, threshold: f64, factor: f64): void {
    const geometry = this.geometry;
    const mesh = this.core.mesh;
    const rho = mesh.rho;
    const last = mesh.points - 1;
    const height =
      factor * pedestalPressure(geometry.current, mesh.field, mesh.edgeRadius, geometry.perimeter);
    const width = clamp(pedestalWidth(height, geometry.current, geometry.perimeter), 0.01, WIDEST);
    this.top = max(rho[3], interpolate(mesh.psiNorm, rho, 1 - 1.5 * width));
    this.placeBarrier();

    let inner = last - 1;
    while (rho[inner] > this.top) inner--;
    const steepness = Math.log(profiles.pressure(inner - 2) / profiles.pressure(inner - 1)) / (rho[inner - 1] - rho[inner - 2]); // prettier-ignore
    const edge = min(height, profiles.pressure(last));
    const density = max(DENSEST * mesh.lineAverage(profiles.density), profiles.density[last]);
    const equations = this.core.heat.equations;
    for (let i = 0; i < last; i++) {
      // The last point of the core lies above the top by the core's own slope.
      const ceiling =
        i == inner
          ? height * Math.exp(clamp(steepness, 0, 10) * (this.top - rho[i]))
          : mix(height, edge, (rho[i] - this.top) / (1 - this.top));
      const temperature =
        i < inner ? NaN : ceiling / (ELECTRON_VOLT * profiles.density[i] * (1 + profiles.ionShare[i]));
      limit(equations.first, i, temperature, profiles.electronTemperature[i], lag);
      limit(equations.second, i, temperature, profiles.ionTemperature[i], lag);
      limit(this.core.particles.equation, i, i < inner ? NaN : density, profiles.density[i], lag);
    }
    this.weighBarrier(profiles, height, threshold);
  }

  private weighBarrier(profiles: Profiles, height: f64, threshold: f64): void {
    const mesh = this.core.mesh;
    const turbulence = this.core.turbulence;
    const inPedestal = turbulence.setting.inPedestal;
    let resistance: f64 = 0;
    for (let i = 0; i < mesh.points - 1; i++)
      resistance += inPedestal[i] / (mesh.conductance[i] * atFace(profiles.density, i));
    // P = χ·e·ΔT/resistance, where e·ΔT of both species is about the top's pressure over its density.
    const heat = (LEAK * threshold * resistance * interpolate(mesh.rho, profiles.density, this.top)) / height;
    turbulence.barrierHeat = heat;
    turbulence.barrierParticles = PARTICLES_OVER_HEAT * heat;
  }
}

/** A value above its ceiling comes down to it over time, not at once. */
function limit(equation: Diffusion, i: i32, ceiling: f64, present: f64, lag: f64): void {
  equation.bind(i, isNaN(ceiling) ? Bound.none : Bound.ceiling, ceiling + lag * max(0, present - ceiling));
}
