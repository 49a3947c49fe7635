// The one place where the units and modes of NSFsim's input become a `RunSpec`. A waveform keeps the input's numbers
// and takes its unit as its scale, so listing a blended value changes nothing, to the bit.
import { pick } from 'es-toolkit/object';
import type { Machine } from '../../model/machine';
import { ControlSettings, type PositionController } from '../../solver/control';
import { rowsOf } from '../../solver/quantities';
import type { Changes, CoilDrive, CurrentProfile, RunSpec } from '../../solver/runSpec';
import type { Source } from '../../solver/sources';
import { scaled, type Points } from '../../solver/waveform';
import { HEATER_KEYS, type AverageKey, type HeaterKey, type ProfileKey, type SimulationInput } from './input';
import { effectiveParamMode, isUsed, PARAMETERS, STEP_FIELDS } from './parameters';
import { StepSchedule, type FieldsInForce } from './schedule';

export const CENTIMETRE = { name: 'cm', metres: 0.01 };
const MEGAWATT = 1e6;
/** In `param_mode` 2, a smaller β would leave no pressure to make a density from. */
export const BETA_FLOOR = 0.01;
/** For a heater that is never on. */
const ANY_SHAPE = [0, 0, 1, 1];

/** What each field of a step imposes, and the SI value of its unit. */
const IMPOSED = {
  bt_evolution: ['toroidalField', 1],
  ip_evolution: ['plasmaCurrent', 1],
  n0_bndry: ['edgeNeutralDensity', 1e20],
  ne_avg: ['averageDensity', 1e19],
  ne_profile: ['electronDensity', 1e19],
  nz_profile: ['impurityDensity', 1e19],
  te_profile: ['electronTemperature', 1],
  ti_profile: ['ionTemperature', 1],
  zeff_profile: ['effectiveCharge', 1],
} as const satisfies Partial<Record<AverageKey | ProfileKey, [keyof RunSpec['imposed'], number]>>;

type AtSteps<Value> = [step: number, value: Value | null][];

function overTime<Value>(points: AtSteps<Value>, { time_step }: SimulationInput, scale = 1): Points<Value> {
  return {
    times: points.map(([step]) => step * time_step),
    values: points.map(([, value]) => value),
    ...(scale !== 1 && { scale }),
  };
}

/** A value for the steps before `end`, unless later points take over sooner. */
function heldUntil(value: number, end: number, later: AtSteps<number> = []): AtSteps<number> {
  const takeover = later[0]?.[0] ?? Infinity;
  const last = Math.min(end, takeover) - 1;
  if (last < 0) return later;
  const held: AtSteps<number> = [[0, value]];
  if (end < takeover) held.push([end, null]);
  else if (last > 0 && later.length > 0) held.push([last, value]);
  return [...held, ...later];
}

/** A heater that is off has no shape of its own: a ramp to or from it keeps the other end's. */
function heaterShapes(points: [number, readonly number[]][]): [number, readonly number[]][] {
  const shapes = new Map<number, readonly number[]>();
  points.forEach(([step, heater], i) => {
    if (heater[0] === 0) return;
    const [before, after] = [points[i - 1], points[i + 1]];
    if (shapes.size === 0) shapes.set(0, heater);
    if (before?.[1][0] === 0) shapes.set(before[0] + 1, heater);
    shapes.set(step, heater);
    if (after?.[1][0] === 0) shapes.set(after[0], heater);
  });
  return shapes.size > 0 ? [...shapes] : [[0, ANY_SHAPE]];
}

function toHeating(key: HeaterKey, points: [number, readonly number[]][], input: SimulationInput): Source {
  const shapes = heaterShapes(points);
  const part = (of: typeof points, index: number, scale?: number): Points<number> =>
    overTime(
      of.map(([step, heater]) => [step, heater[index]]),
      input,
      scale,
    );
  return {
    kind: 'heating',
    species: key.startsWith('ech') ? 'electrons' : 'ions',
    power: points.length > 0 ? part(points, 0, MEGAWATT) : 0,
    position: part(shapes, 1),
    halfWidth: part(shapes, 2),
    degree: part(shapes, 3),
  };
}

export function meshRatio({ grid_coef }: SimulationInput): number {
  return grid_coef < 1e-5 ? 0.95 : grid_coef;
}

function currentProfile(input: SimulationInput): CurrentProfile {
  const { alpha_p = 0, beta_p = 0, alpha_ff = 0, beta_ff = 0, rho_initial } = input;
  const mode = effectiveParamMode(input);
  if (mode === 1) return { kind: 'quadratic', pressure: [alpha_p, beta_p], field: [alpha_ff, beta_ff] };
  if (mode === 2) return { kind: 'exponential', alpha: alpha_p, beta: Math.max(beta_p, BETA_FLOOR) };
  const pprime = input.plasma_pressure_derivative;
  const psiNorm = rho_initial.length > 0 ? rho_initial : pprime.map((_, i) => i / (pprime.length - 1));
  return { kind: 'tables', psiNorm, pprime, ffprime: input.plasma_current_derivative };
}

export function coilDrives(input: SimulationInput, machine: Machine): CoilDrive[] {
  const passive = isUsed(PARAMETERS.passive_coils, input) ? input.passive_coils : [];
  const driven = input.control_mode === 1 ? 'voltage' : 'current';
  return machine.coils.map((_, i) => (passive.includes(i) ? 'passive' : driven));
}

function controllers(input: SimulationInput, { averages }: StepSchedule): RunSpec['controllers'] {
  const moves = (axis: 'r' | 'z'): AtSteps<number> | undefined => averages.get(`${axis}_evolution`)?.points();
  const feedback = (axis: 'r' | 'z'): PositionController | undefined => {
    if (!isUsed(PARAMETERS[`${axis}_control_coils`], input)) return undefined;
    const fixed = (input[`${axis}_control_ref`] ?? 0) * CENTIMETRE.metres;
    const later = moves(axis);
    const target = later ? overTime(heldUntil(fixed, Infinity, later), input) : fixed;
    return { kind: 'feedback', coils: input[`${axis}_control_coils`], target };
  };
  const heights = moves('z');
  const radial = feedback('r');
  const vertical: PositionController | undefined =
    input.virtual_stability_key === 1
      ? { kind: 'artificialField', ...(heights && { target: overTime(heights, input) }) }
      : feedback('z');
  return { ...(radial && { radial }), ...(vertical && { vertical }) };
}

function imposed(input: SimulationInput, { averages, profiles }: StepSchedule): RunSpec['imposed'] {
  const waveforms = rowsOf(IMPOSED).flatMap(([key, [name, unit]]) => {
    const listed = (averages.get(key as AverageKey) ?? profiles.get(key as ProfileKey))?.points() ?? [];
    const points: AtSteps<unknown> =
      key === 'ip_evolution' ? heldUntil(input.ip, input.ip_fixed_steps, listed as AtSteps<number>) : listed;
    return points.length > 0 ? [[name, overTime(points, input, unit)]] : [];
  });
  return Object.fromEntries(waveforms);
}

/**
 * For an input that `readInput` has accepted.
 * @param isStepped leaves out the steps, whose fields will come as changes, and gives every heater a source
 */
export function toRunSpec(input: SimulationInput, machine: Machine, isStepped = false): RunSpec {
  const schedule = new StepSchedule(isStepped ? { ...input, steps: [] } : input);
  const signals = schedule.signals.points();
  const evolveDensity = input.kinetics_mode === 2 || input.kinetics_mode === 3;
  const heaters = HEATER_KEYS.filter((key) =>
    isStepped ? isUsed(STEP_FIELDS[key], input) : schedule.heaters.has(key),
  );
  const own = input.separatrix;
  return {
    timeStep: input.time_step,
    steps: input.steps_num,
    start: {
      plasmaCurrent: input.ip,
      toroidalField: input.b_tor,
      fieldRadius: input.center,
      guess: { r: input.r_mag, z: input.z_mag },
      currentProfile: currentProfile(input),
      ...own?.start,
    },
    plasma: {
      kind: 'kinetic',
      electronTemperature: { axis: input.t_e_axis, edge: input.t_e_bndry },
      ionTemperature: { axis: input.t_i_axis, edge: input.t_i_bndry },
      effectiveCharge: { axis: input.zeff_axis, edge: input.zeff_bndry },
      evolveTemperatures: input.kinetics_mode === 1 || input.kinetics_mode === 3,
      evolveDensity,
      holdAverageDensity: evolveDensity && input.density_mode === 1,
      ...own?.plasma,
    },
    drives: coilDrives(input, machine),
    signals: signals.length > 0 ? overTime(signals, input) : machine.coils.map(() => 0),
    sources: {
      ...Object.fromEntries(
        heaters.map((key) => [key, toHeating(key, schedule.heaters.get(key)?.points() ?? [], input)]),
      ),
      ...own?.sources,
    },
    controllers: { ...controllers(input, schedule), ...own?.controllers },
    ...pick(own ?? {}, ControlSettings.keyof().options),
    imposed: imposed(input, schedule),
    mesh: {
      profilePoints: input.profile_size,
      ratio: meshRatio(input),
      outlinePoints: input.boundary_size - 1,
    },
  };
}

/** The fields in force at one step, as changes to the spec of a stepped run. */
export function toChanges(fields: FieldsInForce): Changes {
  const { signals, r_evolution: r, z_evolution: z } = fields;
  const sources: Changes['sources'] = {};
  for (const key of HEATER_KEYS) {
    if (!fields[key]) continue;
    const [power, position, halfWidth, degree] = fields[key];
    sources[key] = power > 0 ? { power: power * MEGAWATT, position, halfWidth, degree } : { power: 0 };
  }
  const given = rowsOf(IMPOSED).flatMap(([key, [name, unit]]) =>
    fields[key] === undefined ? [] : [[name, scaled(fields[key], unit)]],
  );
  return {
    signals,
    sources,
    imposed: Object.fromEntries(given),
    controllers: {
      ...(r !== undefined && { radial: { target: r } }),
      ...(z !== undefined && { vertical: { target: z } }),
    },
  };
}
