// Rules between parameters, and between them and the machine. Only what the chosen modes use is checked.
import { isInsideLimiter, outsideLimiter } from '../../model/geometry/limiter';
import type { Machine } from '../../model/machine';
import type { Findings } from '../../model/text/problems';
import { rises } from '../../solver/waveform';
import type { SimulationInput } from './input';
import { effectiveParamMode, isUsed, PARAMETERS } from './parameters';
import { BETA_FLOOR, CENTIMETRE, coilDrives, meshRatio } from './toSpec';

/** The exponential profile is a spike or a step beyond this α. */
const MAX_PEAKING = 50;
/** Least width of the mesh's last cell, as a share of its first. */
const FINEST_CELL = 1e-4;

function checkTables(input: SimulationInput, findings: Findings): void {
  const { rho_initial: flux, plasma_pressure_derivative: pprime, plasma_current_derivative: ffprime } = input;
  if (pprime.length !== ffprime.length || (flux.length > 0 && flux.length !== pprime.length)) {
    findings.refuse(
      'rho_initial',
      'rho_initial, plasma_pressure_derivative, and plasma_current_derivative must be of the same length',
    );
  } else if (pprime.length < 2) {
    findings.refuse('plasma_pressure_derivative', 'plasma_pressure_derivative must have at least 2 numbers');
  } else if ([...pprime, ...ffprime].every((value) => value === 0)) {
    findings.refuse(
      'plasma_pressure_derivative',
      'plasma_pressure_derivative and plasma_current_derivative are 0 throughout, so no current flows',
    );
  } else if (flux.length === 0) {
    findings.warn('rho_initial is missing, so the tables are taken as uniform in normalised poloidal flux.');
  } else if (!rises(flux) || flux.some((value) => value < 0 || value > 1)) {
    findings.refuse('rho_initial', 'rho_initial must rise from each number to the next, within 0 to 1');
  }
}

function checkCurrentProfile(input: SimulationInput, findings: Findings): void {
  const mode = effectiveParamMode(input);
  if (mode === 6) return checkTables(input, findings);
  if (input.param_mode === 6) {
    findings.warn(
      'param_mode is 6 but its tables are empty, so mode 1 is used, with alpha_p, beta_p, alpha_ff and beta_ff.',
    );
  }
  const keys = (['alpha_ff', 'alpha_p', 'beta_ff', 'beta_p'] as const).filter((key) =>
    isUsed(PARAMETERS[key], input),
  );
  for (const key of keys) {
    if (input[key] === undefined) findings.refuse(key, `${key} must be a number`);
  }
  if (mode === 1 && keys.every((key) => input[key] === 0)) {
    findings.refuse('alpha_p', 'alpha_p, beta_p, alpha_ff and beta_ff are all 0, so no current flows');
  }
  if (mode !== 2) return;
  const { alpha_p = 0, beta_p = BETA_FLOOR } = input;
  if (Math.abs(alpha_p) > MAX_PEAKING) {
    findings.refuse(
      'alpha_p',
      `alpha_p must lie within ±${MAX_PEAKING} with param_mode 2, not at ${alpha_p}`,
    );
  }
  if (beta_p < BETA_FLOOR) {
    findings.warn(
      `beta_p is ${beta_p}, which leaves no positive pressure to speak of with param_mode 2, so ${BETA_FLOOR} is used.`,
    );
  }
}

function checkGeometry(input: SimulationInput, machine: Machine, findings: Findings): void {
  const before = findings.issues.length;
  for (const [key, axis] of [
    ['r_mag', 'r'],
    ['z_mag', 'z'],
    ['center', 'r'],
  ] as const) {
    const problem = outsideLimiter(machine, axis, input[key]);
    if (problem) findings.refuse(key, `${key} ${problem}`);
  }
  if (findings.issues.length === before && !isInsideLimiter(machine, input.r_mag, input.z_mag)) {
    findings.refuse(
      'r_mag',
      `r_mag and z_mag must lie inside the limiter, not at (${input.r_mag}, ${input.z_mag}) m`,
    );
  }
}

function checkMesh(input: SimulationInput, findings: Findings): void {
  let lastCell = 1;
  for (let cell = 0; cell < input.profile_size / 2; cell++) lastCell *= meshRatio(input);
  if (lastCell < FINEST_CELL) {
    findings.refuse(
      'grid_coef',
      `grid_coef must be nearer 1: ${input.grid_coef} makes the last of ${input.profile_size} cells less than ${FINEST_CELL} of the first`,
    );
  }
}

function checkCoilIndices(input: SimulationInput, machine: Machine, findings: Findings): void {
  const drives = coilDrives(input, machine);
  const last = machine.coils.length - 1;
  for (const key of ['passive_coils', 'r_control_coils', 'z_control_coils'] as const) {
    if (!isUsed(PARAMETERS[key], input)) continue;
    const isFeedback = key !== 'passive_coils';
    if (isFeedback && input[key].length === 0) {
      findings.refuse(
        key,
        `${key} must name one or two coils with vertical_stability_mode ${input.vertical_stability_mode}`,
      );
    }
    input[key].forEach((coil, i) => {
      if (coil < 0 || coil > last) {
        const range = `0 (${machine.coils[0].name}) to ${last} (${machine.coils[last].name})`;
        findings.refuse(key, `${key} must hold coil indices from ${range}, not ${coil}`);
      } else if (isFeedback && input[key].indexOf(coil) < i) {
        findings.refuse(key, `${key} names coil ${coil} twice`);
      } else if (isFeedback && drives[coil] === 'passive') {
        findings.refuse(
          key,
          `${key} names coil ${coil} (${machine.coils[coil].name}), which passive_coils leaves undriven`,
        );
      }
    });
  }
}

function checkTargets(input: SimulationInput, machine: Machine, findings: Findings): void {
  for (const axis of ['r', 'z'] as const) {
    const key = `${axis}_control_ref` as const;
    if (!isUsed(PARAMETERS[key], input)) continue;
    const target = input[key];
    const problem =
      target === undefined ? 'must be provided' : outsideLimiter(machine, axis, target, CENTIMETRE);
    if (problem) findings.refuse(key, `${key} ${problem}`);
  }
}

/** Modes 2, 4 and 5 belong to the format, but what they do has not been published. */
function checkFeedbackMode(input: SimulationInput, machine: Machine, findings: Findings): void {
  const mode = input.vertical_stability_mode;
  if (mode === 1 || mode === 3 || mode === 6) return;
  findings.refuse(
    'vertical_stability_mode',
    `vertical_stability_mode ${mode} does not run here: use 1 (no feedback), 3 (vertical and radial) or 6 (vertical)`,
  );
  if (mode === 4 && input.r_control_ref === undefined) {
    findings.refuse('r_control_ref', 'r_control_ref must be provided');
  }
  if (mode !== 5) return;
  if (input.r_coefficients.length !== machine.coils.length) {
    findings.refuse('r_coefficients', `r_coefficients must have ${machine.coils.length} numbers, one a coil`);
  }
  for (const key of ['r_coefficients', 'z_coefficients'] as const) {
    if (input[key].some((weight) => weight < 0 || weight > 1))
      findings.refuse(key, `${key} must lie within 0 to 1`);
  }
}

export function checkParameters(input: SimulationInput, machine: Machine, findings: Findings): void {
  if (input.density_mode === undefined && isUsed(PARAMETERS.density_mode, input))
    findings.refuse('density_mode', 'density_mode must be provided');
  checkCurrentProfile(input, findings);
  checkGeometry(input, machine, findings);
  checkMesh(input, findings);
  checkFeedbackMode(input, machine, findings);
  checkCoilIndices(input, machine, findings);
  checkTargets(input, machine, findings);
}
