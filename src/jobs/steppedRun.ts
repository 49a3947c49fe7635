import type { PlasmaSolver, Simulation } from '../engine/plasma';
import type { StepOutput } from '../model/api/stepping';
import type { StepOutcome } from '../model/simulation/frame';
import { type InputStep, PROFILE_KEYS } from '../model/simulation/input';
import { parseJsonText } from '../model/simulation/jsonText';
import type { LinearModel } from '../model/simulation/linearModel';
import { type ExtraField, fluxRows, outParams } from '../model/simulation/outParams';
import { Findings, InputError } from '../model/simulation/problems';
import { readStep } from '../model/simulation/readInput';
import type { RunRequest } from '../model/simulation/recording';
import { StepSchedule } from '../model/simulation/schedule';
import { StepRules } from '../model/simulation/stepRules';
import { toSolverSettings } from '../model/simulation/toSolver';

const NO_PROFILES =
  'kinetics_mode 4 takes its profiles from the steps. Until one gives any, they stay as they began.';

function refuse(path: string, message: string): never {
  throw new InputError([{ path, message }]);
}

/** A simulation whose steps come one at a time. */
export class SteppedRun {
  /** Steps taken, a failed one included, and so the number of the next. */
  length = 0;
  private readonly simulation: Simulation;
  private readonly schedule: StepSchedule;
  private outcome: StepOutcome = { ok: true, warnings: [] };

  constructor(
    private readonly solver: PlasmaSolver,
    private readonly request: RunRequest,
  ) {
    this.simulation = solver.start(toSolverSettings(request.input, request.machine));
    this.schedule = new StepSchedule(request.input, request.machine);
  }

  /** Checks a posted body, and changes nothing. Throws an `InputError`. */
  read(body: Uint8Array): { step: InputStep; warnings: string[] } {
    const { input, machine } = this.request;
    const parsed = parseJsonText(body, 'The request body');
    // Rules remember even a step that they refuse, so each step gets new ones, told what is in force.
    const rules = new StepRules(input, machine);
    const coordinates = this.schedule.coordinatesAt(this.length);
    if (coordinates) {
      rules.check({ step: this.length, external_profile_norm_coords: [...coordinates] }, '', new Findings());
    }
    const read = readStep(Array.isArray(parsed) && parsed.length === 1 ? parsed[0] : parsed, rules);
    if (read.step.step === this.length) this.checkAsNext(read.step);
    return read;
  }

  private checkAsNext(step: InputStep): void {
    const [listed] = this.request.input.steps;
    if (step.step === 0 && !step.signals && !(listed?.step === 0 && listed.signals)) {
      refuse('signals', 'signals must be provided at step 0');
    }
    for (const [key, rival] of [
      ['nz_profile', 'zeff_profile'],
      ['zeff_profile', 'nz_profile'],
    ] as const) {
      if (step[key] && this.schedule.gives(rival))
        refuse(key, 'Provide only one: nz_profile or zeff_profile');
    }
  }

  take(step: InputStep): void {
    this.schedule.add(step);
    this.outcome = this.simulation.step(this.schedule.controlsAt(this.length++));
  }

  /** Why the last step failed, if it did. */
  get failure(): string | null {
    return this.outcome.ok ? null : this.outcome.reason;
  }

  /** What the last step gave. */
  result(fields: readonly ExtraField[]): { output: StepOutput; warnings: readonly string[] } {
    const { simulation, outcome } = this;
    const hasFrame = outcome.ok || this.length > 1;
    const frame = hasFrame ? simulation.frame : new Float64Array(simulation.layout.size).fill(NaN);
    const params = outParams(frame, simulation, this.request.machine);
    if (fields.includes('psirz')) {
      // The solver keeps the last good frame through a failure, but not its flux map.
      const { gridSize } = this.solver;
      params.psirz = fluxRows(
        outcome.ok ? simulation.fluxFrame().psi : new Float32Array(gridSize * gridSize).fill(NaN),
      );
    }
    const { reason, cause } = outcome.ok ? { reason: null, cause: null } : outcome;
    const warnings =
      this.length === 1 && this.lacksProfiles ? [NO_PROFILES, ...outcome.warnings] : outcome.warnings;
    return { output: { ok: outcome.ok, reason, cause, out_params: params }, warnings };
  }

  private get lacksProfiles(): boolean {
    return this.request.input.kinetics_mode === 4 && !PROFILE_KEYS.some((key) => this.schedule.gives(key));
  }

  linearModel(): LinearModel {
    return this.simulation.linearModel();
  }
}
