import { outsideLimiter } from '../../model/geometry/limiter';
import type { Machine } from '../../model/machine';
import type { Findings } from '../../model/text/problems';
import { rises } from '../../solver/waveform';
import { HEATER_KEYS, type InputStep, PROFILE_KEYS, type SimulationInput } from './input';
import { isUsed, STEP_FIELDS, type StepFieldKey } from './parameters';

const MAX_HEATER_MEGAWATTS = 10_000;
const MAX_HEATER_DEGREE = 100;

function heaterProblem([power, position, halfWidth, degree]: readonly number[]): string | undefined {
  if (power < 0 || power > MAX_HEATER_MEGAWATTS) {
    return `must have a power from 0 to ${MAX_HEATER_MEGAWATTS} MW, not ${power}`;
  }
  // A heater that is off is often written as four zeros.
  if (power === 0) return undefined;
  if (halfWidth <= 0) return `must have a half-width above 0, not ${halfWidth}`;
  if (position - halfWidth >= 1 || position + halfWidth <= 0) {
    return `lies wholly outside the plasma: ρ = ${position} ± ${halfWidth} must reach into 0 to 1`;
  }
  if (degree < 0 || degree > MAX_HEATER_DEGREE)
    return `must have a degree from 0 to ${MAX_HEATER_DEGREE}, not ${degree}`;
  return undefined;
}

/** Checks a run's steps one at a time, in rising order, remembering what earlier ones leave in force. */
export class StepRules {
  private coordinates: readonly number[] | undefined;
  private readonly profilesGiven = new Set<string>();

  constructor(
    private readonly input: SimulationInput,
    private readonly machine: Machine,
  ) {}

  /** `prefix` opens the path of each issue, as `steps[3].` does. */
  check(step: InputStep, prefix: string, findings: Findings): void {
    const refuse = (key: StepFieldKey, problem: string | undefined): void => {
      if (problem) findings.refuse(prefix + key, `${prefix}${key} ${problem}`);
    };
    const uses = (key: StepFieldKey): boolean => this.uses(step, key, findings);

    this.checkSignalCount(step, prefix, findings);
    for (const key of HEATER_KEYS) {
      if (uses(key)) refuse(key, heaterProblem(step[key] ?? []));
    }
    for (const [key, start] of [
      ['ip_evolution', 'ip'],
      ['bt_evolution', 'b_tor'],
    ] as const) {
      if ((step[key] ?? 0) * this.input[start] < 0) refuse(key, `must have the sign of ${start}`);
    }
    for (const axis of ['r', 'z'] as const) {
      const key = `${axis}_evolution` as const;
      if (uses(key)) refuse(key, outsideLimiter(this.machine, axis, step[key] ?? 0));
    }
    uses('n0_bndry');
    this.checkProfiles(step, prefix, findings);
  }

  /** Whether the step gives the field and the modes use it. Warns of one given in vain. */
  private uses(step: InputStep, key: StepFieldKey, findings: Findings): boolean {
    if (step[key] === undefined) return false;
    const field = STEP_FIELDS[key];
    if (isUsed(field, this.input)) return true;
    findings.warn(`${key} has no effect: it is used only with ${field.usedWith?.text}.`);
    return false;
  }

  private checkSignalCount({ signals }: InputStep, prefix: string, findings: Findings): void {
    const { coils } = this.machine;
    if (!signals || signals.length === coils.length) return;
    const names = `${coils[0].name} … ${coils[coils.length - 1].name}`;
    findings.refuse(`${prefix}signals`, `Expected ${coils.length} values (${names}), got ${signals.length}.`);
  }

  private checkProfiles(step: InputStep, prefix: string, findings: Findings): void {
    const coordinatesPath = `${prefix}external_profile_norm_coords`;
    this.coordinates = step.external_profile_norm_coords ?? this.coordinates;
    const { coordinates } = this;
    const given = PROFILE_KEYS.filter((key) => step[key]);
    if (given.length === 0) return;
    if (!coordinates) {
      return findings.refuse(
        coordinatesPath,
        `${coordinatesPath} must be provided with ${given.join(' and ')}`,
      );
    }
    if (!rises(coordinates)) {
      findings.refuse(coordinatesPath, `${coordinatesPath} must rise from each number to the next`);
    }
    const declared = this.input.external_profiles_size ?? coordinates.length;
    if (declared !== coordinates.length) {
      findings.warn(
        `external_profiles_size is ${declared}, but the profiles have ${coordinates.length} points, which are all used.`,
      );
    }
    for (const key of given) {
      const length = step[key]?.length;
      if (length !== coordinates.length) {
        findings.refuse(
          prefix + key,
          `${prefix}${key} must have ${coordinates.length} numbers, as external_profile_norm_coords has, not ${length}`,
        );
      }
      // A profile stays in force, so the two clash even when different steps give them.
      const rival = key === 'zeff_profile' ? 'nz_profile' : key === 'nz_profile' ? 'zeff_profile' : '';
      if (this.profilesGiven.has(rival) && !this.profilesGiven.has(key)) {
        findings.refuse(prefix + key, 'Provide only one: nz_profile or zeff_profile');
      }
      this.profilesGiven.add(key);
    }
  }
}

/** Checks the steps that an input lists, in whatever order it lists them. */
export function checkListedSteps(input: SimulationInput, machine: Machine, findings: Findings): void {
  const rules = new StepRules(input, machine);
  const listed = input.steps
    .map((step, index) => ({ step, index }))
    .sort((a, b) => a.step.step - b.step.step);
  listed.forEach(({ step, index }, i) => {
    if (step.step === listed[i - 1]?.step.step)
      findings.refuse(`steps[${index}].step`, 'Step number must be unique');
    rules.check(step, `steps[${index}].`, findings);
  });
}

/** What the list must hold when no step will be posted later. */
export function checkStepsSuffice({ steps, kinetics_mode }: SimulationInput, findings: Findings): void {
  if (!steps.some(({ step, signals }) => step === 0 && signals)) {
    findings.refuse('steps', 'At least one step (number 0) and one signals array are required');
  }
  if (kinetics_mode === 4 && !steps.some((step) => PROFILE_KEYS.some((key) => step[key]))) {
    findings.refuse(
      'kinetics_mode',
      `kinetics_mode 4 takes its profiles from the steps, but none gives ${PROFILE_KEYS.join(', ')}`,
    );
  }
}
