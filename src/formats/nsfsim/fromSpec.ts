// A `RunSpec` as an input, for storing as a preset. What NSFsim's keys cannot say goes under our own.
import { isEqual } from 'es-toolkit/predicate';
import { omitBy, pick } from 'es-toolkit/object';
import { ControlSettings, type PositionController } from '../../solver/control';
import { FirstState, PlasmaModels, type CurrentProfile, type RunSpec } from '../../solver/runSpec';
import { hasPoints } from '../../solver/waveform';
import { EXTENSION_KEY } from './input';
import type { JsonObject } from './normalise';
import { CENTIMETRE } from './toSpec';

function profileKeys(profile: CurrentProfile): JsonObject {
  if (profile.kind === 'exponential') return { param_mode: 2, alpha_p: profile.alpha, beta_p: profile.beta };
  if (profile.kind === 'quadratic') {
    const [[alpha_p, beta_p], [alpha_ff, beta_ff]] = [profile.pressure, profile.field];
    return { param_mode: 1, alpha_p, beta_p, alpha_ff, beta_ff };
  }
  return {
    param_mode: 6,
    rho_initial: profile.psiNorm,
    plasma_pressure_derivative: profile.pprime,
    plasma_current_derivative: profile.ffprime,
  };
}

/** The keys of feedback on a fixed target, which is all that NSFsim's parameters can ask for. */
function feedbackKeys(axis: 'r' | 'z', controller?: PositionController): JsonObject | undefined {
  if (controller?.kind !== 'feedback' || typeof controller.target !== 'number' || controller.releaseAt)
    return undefined;
  const target = Number((controller.target / CENTIMETRE.metres).toPrecision(15));
  return { [`${axis}_control_coils`]: controller.coils, [`${axis}_control_ref`]: target };
}

function controlKeys({
  radial,
  vertical,
  ...others
}: RunSpec['controllers']): [keys: JsonObject, rest: RunSpec['controllers']] {
  const z = feedbackKeys('z', vertical);
  // No mode has radial feedback alone.
  const r = z && feedbackKeys('r', radial);
  const isHeld = isEqual(vertical, { kind: 'artificialField' });
  return [
    { vertical_stability_mode: r ? 3 : z ? 6 : 1, virtual_stability_key: Number(isHeld), ...r, ...z },
    { ...others, ...(radial && !r && { radial }), ...(vertical && !z && !isHeld && { vertical }) },
  ];
}

/** Throws for the specs that an input cannot hold. */
export function toInput(spec: RunSpec): JsonObject {
  const { timeStep, steps, start, plasma, drives, signals, imposed, mesh } = spec;
  const holdsCurrent = isEqual(imposed, { plasmaCurrent: start.plasmaCurrent });
  const isVoltage = drives.every((drive) => drive === 'voltage');
  if (plasma.kind !== 'kinetic') throw new Error('An input cannot hold a lumped plasma.');
  if (!isVoltage && drives.includes('voltage'))
    throw new Error('An input cannot drive only some coils by voltage.');
  if (!holdsCurrent && !isEqual(imposed, {}))
    throw new Error('Only a constant plasma current can be written as imposed.');

  const passive = drives.flatMap((drive, i) => (drive === 'passive' ? [i] : []));
  const { times, values, scale = 1 } = hasPoints(signals) ? signals : { times: [0], values: [signals] };
  const [control, controllers] = controlKeys(spec.controllers);
  const models = pick(plasma, PlasmaModels.keyof().options);
  const own = omitBy(
    {
      start: pick(start, FirstState.keyof().options),
      plasma: models,
      sources: spec.sources,
      controllers,
      ...pick(spec, ControlSettings.keyof().options),
    },
    (part) => isEqual(part, {}),
  );
  return {
    time_step: timeStep,
    steps_num: steps,
    ip_fixed_steps: holdsCurrent ? steps : 0,
    kinetics_mode: Number(plasma.evolveTemperatures) + 2 * Number(plasma.evolveDensity),
    ...profileKeys(start.currentProfile),
    t_e_axis: plasma.electronTemperature.axis,
    t_e_bndry: plasma.electronTemperature.edge,
    t_i_axis: plasma.ionTemperature.axis,
    t_i_bndry: plasma.ionTemperature.edge,
    zeff_axis: plasma.effectiveCharge.axis,
    zeff_bndry: plasma.effectiveCharge.edge,
    r_mag: start.guess.r,
    z_mag: start.guess.z,
    center: start.fieldRadius,
    b_tor: start.toroidalField,
    ip: start.plasmaCurrent,
    grid_coef: mesh.ratio,
    boundary_size: mesh.outlinePoints + 1,
    profile_size: mesh.profilePoints,
    density_mode: Number(plasma.holdAverageDensity),
    control_mode: isVoltage ? 1 : passive.length > 0 ? 2 : 0,
    ...(passive.length > 0 && { passive_coils: passive }),
    ...control,
    ...(!isEqual(own, {}) && { [EXTENSION_KEY]: own }),
    steps: times.map((time, i) => ({
      step: Math.round(time / timeStep),
      signals: values[i]!.map((signal) => signal * scale),
    })),
  };
}
