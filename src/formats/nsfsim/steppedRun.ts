import { resultsJson } from '../../model/text/json';
import { parseJsonText } from '../../model/text/jsonText';
import { Findings, InputError } from '../../model/text/problems';
import { fromBundle, toBundle } from '../../solver/bundle';
import type { Checkpoint } from '../../solver/checkpoint';
import { describeLimit, type PassedLimit } from '../../solver/limits';
import { RESULT_NAMES } from '../../solver/results';
import { provideWeights } from '../../solver/qlknn';
import type { Run } from '../../solver/run';
import type { Solver } from '../../solver/solver';
import { type InputStep, PROFILE_KEYS, type ProfileKey } from './input';
import { fluxRows, type FieldChoice } from './outParams';
import { readStep } from './readInput';
import type { RunRequest } from './runRequest';
import { StepSchedule } from './schedule';
import { StepRules } from './stepRules';
import { toChanges, toRunSpec } from './toSpec';

interface SteppedCheckpoint {
  version: 1;
  run: Checkpoint;
  latest: [field: string, step: InputStep][];
}

const NO_PROFILES =
  'kinetics_mode 4 takes its profiles from the steps. Until one gives any, they stay as they began.';

function refuse(path: string, message: string): never {
  throw new InputError([{ path, message }]);
}

/** A simulation whose steps come one at a time. */
export class SteppedRun {
  readonly run: Run;
  private readonly schedule: StepSchedule;
  /** The last posted value of each field. Earlier ones no longer count. */
  private latest = new Map<string, InputStep>();

  constructor(
    solver: Solver,
    private readonly request: RunRequest,
  ) {
    provideWeights(request.weights);
    this.run = solver.start(toRunSpec(request.input, request.machine, true));
    this.schedule = new StepSchedule(request.input);
  }

  /** Steps taken, a failed one included, and so the number of the next. */
  get length(): number {
    return this.run.steps + (this.run.failure ? 1 : 0);
  }

  /** Checks a posted body, and changes nothing. Throws an `InputError`. */
  read(body: Uint8Array): { step: InputStep; warnings: string[] } {
    const { input, machine } = this.request;
    const repeats: string[] = [];
    const parsed = parseJsonText(body, 'The request body', repeats);
    // Rules remember even a step that they refuse, so each step gets new ones, told what is in force.
    const rules = new StepRules(input, machine);
    const coordinates = this.schedule.coordinatesAt(this.length);
    if (coordinates) {
      rules.check({ step: this.length, external_profile_norm_coords: [...coordinates] }, '', new Findings());
    }
    const read = readStep(Array.isArray(parsed) && parsed.length === 1 ? parsed[0] : parsed, rules);
    if (read.step.step === this.length) this.checkAsNext(read.step);
    return { ...read, warnings: [...repeats, ...read.warnings] };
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
      if (step[key] && this.schedule.profiles.has(rival))
        refuse(key, 'Provide only one: nz_profile or zeff_profile');
    }
  }

  take(posted: InputStep): void {
    const { step, ...fields } = posted;
    this.schedule.add(posted);
    const coordinates = this.schedule.coordinatesAt(step) as number[];
    for (const [key, value] of Object.entries(fields)) {
      const own = PROFILE_KEYS.includes(key as ProfileKey) && { external_profile_norm_coords: coordinates };
      this.latest.set(key, { step, [key]: value, ...own });
    }
    this.run.step(toChanges(this.schedule.fieldsAt(step)));
  }

  /** What the last step gave, with its `output` as JSON. */
  result({ only = RESULT_NAMES, fields }: FieldChoice): { json: string; warnings: readonly string[] } {
    const { run } = this;
    // The solver keeps the last good frame through a failure, but not its flux map.
    const flux = (): Float32Array =>
      run.failure ? new Float32Array(run.gridSize ** 2).fill(NaN) : run.fluxFrame().psi;
    const out_params = Object.fromEntries(
      [...only, ...fields].map((name) => [name, name === 'psirz' ? fluxRows(flux()) : run.read(name)]),
    );
    const { reason = null, cause = null } = run.failure ?? {};
    const json = resultsJson({ ok: !run.failure, reason, cause, out_params });
    const isFresh = ({ time }: PassedLimit): boolean => !run.failure && time === run.read('time');
    if (this.length > 1) return { json, warnings: run.limits.filter(isFresh).map(describeLimit) };
    const lacksProfiles = this.request.input.kinetics_mode === 4 && this.schedule.profiles.size === 0;
    return { json, warnings: lacksProfiles ? [NO_PROFILES, ...run.warnings] : run.warnings };
  }

  checkpoint(): Uint8Array<ArrayBuffer> {
    return toBundle({
      version: 1,
      run: this.run.checkpoint(),
      latest: [...this.latest],
    } satisfies SteppedCheckpoint);
  }

  /** For a simulation without a step. It stays so if another version made the checkpoint. */
  resume(bytes: Uint8Array): void {
    const { version, run, latest } = fromBundle<SteppedCheckpoint>(bytes);
    if (version !== 1 || !this.run.canResume(run)) return;
    this.run.resume(run);
    this.latest = new Map(latest);
    for (const [, step] of latest) this.schedule.add(step);
  }
}
