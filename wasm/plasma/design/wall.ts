import { Modes } from '../circuits/modes';
import { Tokamak } from '../machine/tokamak';
import { Matrix, newMatrix, Vector } from '../math/arrays';

/** A mode that outlasts this share of a usual interval is slow. */
const SLOW: f64 = 0.4;
/** Coils and slow modes together, but for a few modes that are always kept. */
const MOST_UNKNOWNS = 30;
const LEAST_SLOW = 8;

/** The wall's currents under straight ramps from knot to knot, which each of its modes answers exactly. */
@final
export class Wall {
  /** The modes whose amplitudes are unknowns of the programme. The others die too soon to need that. */
  readonly slow: Array<i32>;
  /** The flux that each slow mode links with each coil. */
  readonly mutuals: Matrix;
  private readonly first: Vector;
  private readonly amplitudes: Vector;
  private readonly swing: Vector;

  /** @param currents at the first knot, in every conductor @param interval the usual one between knots */
  constructor(
    private readonly tokamak: Tokamak,
    readonly modes: Modes,
    currents: Vector,
    interval: f64,
  ) {
    const rates = modes.decayRates;
    const slow: Array<i32> = [];
    for (let m = 0; m < rates.length; m++) {
      let slower = 0;
      for (let other = 0; other < rates.length; other++) slower += (rates[other] < rates[m]) as i32;
      if (slower < max(LEAST_SLOW, MOST_UNKNOWNS - tokamak.coils) && SLOW * interval * rates[m] < 1)
        slow.push(m);
    }
    const mutuals = newMatrix(slow.length, tokamak.coils);
    for (let j = 0; j < slow.length; j++)
      for (let c = 0; c < tokamak.coils; c++)
        mutuals[j][c] = tokamak.inductance[c].dot(modes.shapes[slow[j]]);
    const linked = Vector.of(currents.length);
    for (let i = tokamak.coils; i < currents.length; i++)
      linked.addScaled(currents[i], tokamak.inductance[i]);
    const first = Vector.of(rates.length);
    modes.project(linked, first);
    this.slow = slow;
    this.mutuals = mutuals;
    this.first = first;
    this.amplitudes = Vector.of(rates.length);
    this.swing = linked;
  }

  /** Adds to the first currents what a loop voltage has induced in the time before. */
  prepare(voltage: f64, duration: f64): void {
    for (let m = 0; m < this.first.length; m++) {
      const rate = this.modes.decayRates[m];
      let current: f64 = 0;
      for (let i = 0; i < this.swing.length; i++) current += this.modes.shapes[m][i];
      this.first[m] -= (voltage * current * Math.expm1(-rate * duration)) / rate;
    }
  }

  /** Puts the wall's part into the first knot's currents. */
  start(currents: Vector): void {
    this.amplitudes.copyFrom(this.first);
    this.spread(currents);
  }

  /** The same for the next knot. The linkages are the plasma's flux through each conductor. */
  advance(before: Vector, currents: Vector, lastLinkage: Vector, linkage: Vector, interval: f64): void {
    const swing = this.swing;
    swing.combine(1, linkage, -1, lastLinkage);
    for (let c = 0; c < this.tokamak.coils; c++)
      swing.addScaled(currents[c] - before[c], this.tokamak.inductance[c]);
    for (let m = 0; m < this.amplitudes.length; m++) {
      const decays = this.modes.decayRates[m] * interval;
      this.amplitudes[m] +=
        Math.expm1(-decays) * (this.amplitudes[m] + this.modes.shapes[m].dot(swing) / decays);
    }
    this.spread(currents);
  }

  /** The slopes of that law for one slow mode, by the unknowns of a knot and of the one before. */
  slopes(j: i32, interval: f64, now: Vector, before: Vector): void {
    const decays = this.modes.decayRates[this.slow[j]] * interval;
    const coils = this.tokamak.coils;
    now.clear();
    for (let c = 0; c < coils; c++) now[c] = (-Math.expm1(-decays) / decays) * this.mutuals[j][c];
    before.combine(-1, now, 0, now);
    now[coils + j] = 1;
    before[coils + j] = -Math.exp(-decays);
  }

  private spread(currents: Vector): void {
    for (let i = this.tokamak.coils; i < currents.length; i++) currents[i] = 0;
    for (let m = 0; m < this.amplitudes.length; m++)
      currents.addScaled(this.amplitudes[m], this.modes.shapes[m]);
  }
}
