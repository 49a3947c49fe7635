// The parameters that the form shows, by group, and what it calls them.
import type { ParameterKey } from '../../../formats/nsfsim/parameters';
import type { InputIssue } from '../../../model/text/problems';

export type Labels = Partial<Record<ParameterKey, string>>;

export const DISCHARGE: Labels = {
  steps_num: 'Steps',
  time_step: 'Time step',
  ip: 'Plasma current',
  b_tor: 'Toroidal field',
};
export const CONTROL: Labels = {
  vertical_stability_mode: 'Feedback',
  r_control_ref: 'Target R',
  z_control_ref: 'Target Z',
  r_control_coils: 'Radial coils',
  z_control_coils: 'Vertical coils',
  virtual_stability_key: 'Artificial hold',
  ip_fixed_steps: 'Steps at fixed current',
};
export const COILS: Labels = { control_mode: 'Signals are', passive_coils: 'Passive coils' };
export const TRANSPORT: Labels = {
  kinetics_mode: 'Evolving profiles',
  density_mode: 'Average density',
  t_e_axis: 'Te on axis',
  t_e_bndry: 'Te at edge',
  t_i_axis: 'Ti on axis',
  t_i_bndry: 'Ti at edge',
  zeff_axis: 'Zeff on axis',
  zeff_bndry: 'Zeff at edge',
};
export const EQUILIBRIUM: Labels = {
  param_mode: 'Current profile',
  alpha_p: 'alpha_p',
  beta_p: 'beta_p',
  alpha_ff: 'alpha_ff',
  beta_ff: 'beta_ff',
  r_mag: 'Guess of axis R',
  z_mag: 'Guess of axis Z',
  center: 'Radius of the field',
};
export const MESH: Labels = {
  profile_size: 'Profile points',
  grid_coef: 'Cell ratio',
  boundary_size: 'Boundary points',
};

const LABELS: Record<string, string | undefined> = {
  ...DISCHARGE,
  ...CONTROL,
  ...COILS,
  ...TRANSPORT,
  ...EQUILIBRIUM,
  ...MESH,
};

/** A message opens with its parameter's key, which the form shows only in a hint. */
export function inFormWords({ path, message }: InputIssue): string {
  const label = LABELS[path] ?? path;
  return label === path ? message : `${label}: ${message}`;
}
