import type { Machine } from '../machine';
import { blendHeaters, blendLists } from './blending';
import {
  AVERAGE_KEYS,
  type AverageKey,
  HEATER_KEYS,
  type HeaterKey,
  type InputStep,
  PROFILE_KEYS,
  type ProfileKey,
  type SimulationInput,
} from './input';
import { isUsed, STEP_FIELDS, type StepFieldKey } from './parameters';
import type { Heater, RadialTable, StepControls } from './settings';
import { AVERAGE_CONTROLS, PROFILE_CONTROLS, toHeater, toSignals } from './toSolver';
import { blend, resample } from './interpolate';
import { Track } from './track';

/** Exact for piecewise linear tables, since the result has the corners of both. */
function blendTables(from: RadialTable, to: RadialTable, share: number): RadialTable {
  const rho = [...new Set([...from.rho, ...to.rho])].sort((a, b) => a - b);
  return { rho, values: blendLists(resample(from, rho), resample(to, rho), share) };
}

function trackOf<Key, T>(
  tracks: Map<Key, Track<T>>,
  key: Key,
  blender: (from: T, to: T, share: number) => T,
): Track<T> {
  const track = tracks.get(key) ?? new Track(blender);
  tracks.set(key, track);
  return track;
}

/** The fields in force at a step, in the units of the input. A profile comes with its own coordinates. */
export type FieldsInForce = Partial<
  Record<'signals' | HeaterKey, readonly number[]> &
    Record<AverageKey, number> &
    Record<ProfileKey, RadialTable>
>;

/**
 * The controls of any step, field by field: linear between the steps that give a field, constant after the last.
 * It blends in the units of the input, so listing a blended value changes nothing, to the bit.
 */
export class StepSchedule {
  private readonly signals = new Track(blendLists);
  private readonly coordinates = new Track<readonly number[]>((held) => held);
  private readonly heaters = new Map<HeaterKey, Track<readonly number[]>>();
  private readonly averages = new Map<AverageKey, Track<number>>();
  private readonly profiles = new Map<ProfileKey, Track<RadialTable>>();
  private lastListed = 0;
  /** The controls from the last change on. */
  private held?: Readonly<StepControls>;

  /** For an input that `readInput` has accepted. */
  constructor(
    private readonly input: SimulationInput,
    private readonly machine: Machine,
  ) {
    for (const step of input.steps) this.add(step);
  }

  /** Adds a checked step. Its fields override those listed for the same step. */
  add(step: InputStep): void {
    const used = <Key extends StepFieldKey>(key: Key): InputStep[Key] | undefined =>
      step[key] !== undefined && isUsed(STEP_FIELDS[key], this.input) ? step[key] : undefined;

    this.lastListed = Math.max(this.lastListed, step.step);
    this.held = undefined;
    if (step.signals) this.signals.set(step.step, step.signals);
    if (step.external_profile_norm_coords) this.coordinates.set(step.step, step.external_profile_norm_coords);
    for (const key of HEATER_KEYS) {
      const heater = used(key);
      if (heater) trackOf(this.heaters, key, blendHeaters).set(step.step, heater);
    }
    for (const key of AVERAGE_KEYS) {
      const value = used(key);
      if (value !== undefined) trackOf(this.averages, key, blend).set(step.step, value);
    }
    for (const key of PROFILE_KEYS) {
      const values = used(key);
      const rho = values && this.coordinates.at(step.step);
      if (rho) trackOf(this.profiles, key, blendTables).set(step.step, { rho, values });
    }
  }

  /** In the units of the input. */
  signalsAt(step: number): readonly number[] {
    const signals = this.signals.at(step);
    if (!signals) throw new Error(`No signals are given at or before step ${step}.`);
    return signals;
  }

  /** Those of the profiles that a step gives without its own. */
  coordinatesAt(step: number): readonly number[] | undefined {
    return this.coordinates.at(step);
  }

  /** Whether any step so far, earlier or later, gives the profile. */
  gives(key: ProfileKey): boolean {
    return this.profiles.has(key);
  }

  fieldsAt(step: number): FieldsInForce {
    const tracks = [['signals', this.signals] as const, ...this.heaters, ...this.averages, ...this.profiles];
    return Object.fromEntries(tracks.map(([key, track]) => [key, track.at(step)]));
  }

  controlsAt(step: number): Readonly<StepControls> {
    if (step < Math.max(this.lastListed, this.input.ip_fixed_steps)) return this.blendControls(step);
    return (this.held ??= this.blendControls(step));
  }

  private blendControls(step: number): StepControls {
    const controls: StepControls = { signals: toSignals(this.signalsAt(step), this.input, this.machine) };
    if (step < this.input.ip_fixed_steps) controls.plasmaCurrent = this.input.ip;

    // In the order of the keys, so that their sum does not depend on which was listed first.
    const heaters: Heater[] = [];
    for (const key of HEATER_KEYS) {
      const heater = this.heaters.get(key)?.at(step);
      if (heater && heater[0] > 0) heaters.push(toHeater(key, heater));
    }
    if (heaters.length > 0) controls.heaters = heaters;

    for (const [key, track] of this.averages) {
      const value = track.at(step);
      const [control, unit] = AVERAGE_CONTROLS[key];
      if (value !== undefined) controls[control] = value * unit;
    }
    for (const [key, track] of this.profiles) {
      const table = track.at(step);
      const [control, unit] = PROFILE_CONTROLS[key];
      if (table) controls[control] = { rho: table.rho, values: table.values.map((value) => value * unit) };
    }
    return controls;
  }
}
