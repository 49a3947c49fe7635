import { blend, blendLists, blendTables, Track, type RadialTable } from '../../solver/track';
import { blendHeaters } from './blending';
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

/** An input's steps field by field: linear between the steps that give a field, constant after the last. */
export class StepSchedule {
  readonly signals = new Track(blendLists);
  readonly heaters = new Map<HeaterKey, Track<readonly number[]>>();
  readonly averages = new Map<AverageKey, Track<number>>();
  readonly profiles = new Map<ProfileKey, Track<RadialTable>>();
  private readonly coordinates = new Track<readonly number[]>((held) => held);

  /** For an input that `readInput` has accepted. */
  constructor(private readonly input: SimulationInput) {
    for (const step of input.steps) this.add(step);
  }

  /** Adds a checked step. Its fields override those listed for the same step. */
  add(step: InputStep): void {
    const used = <Key extends StepFieldKey>(key: Key): InputStep[Key] | undefined =>
      step[key] !== undefined && isUsed(STEP_FIELDS[key], this.input) ? step[key] : undefined;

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

  /** Those of the profiles that a step gives without its own. */
  coordinatesAt(step: number): readonly number[] | undefined {
    return this.coordinates.at(step);
  }

  fieldsAt(step: number): FieldsInForce {
    const tracks = [['signals', this.signals] as const, ...this.heaters, ...this.averages, ...this.profiles];
    return Object.fromEntries(tracks.map(([key, track]) => [key, track.at(step)]));
  }
}
