import type { Machine } from '../../model/machine';
import { Findings, InputError } from '../../model/text/problems';
import { parseOrRefuse } from '../../model/text/schemaIssues';
import { checkExtension } from './extension';
import { InputStep, SimulationInput } from './input';
import { checkParameters } from './inputRules';
import { isJsonObject, type JsonObject, normaliseInput, normaliseSteps } from './normalise';
import { checkListedSteps, checkStepsSuffice, type StepRules } from './stepRules';

/** An input that may run on its machine. It is plain data, so it can be sent to a worker. */
export interface CheckedInput {
  /** With its steps in rising order. */
  input: SimulationInput;
  /** The same with its comments, for display and for running again. */
  document: JsonObject;
  warnings: string[];
}

export interface ReadOptions {
  /** The content of a steps file, which replaces the input's own steps. */
  steps?: unknown;
  /** The steps will be posted one at a time, so the input need not list any. */
  stepwise?: boolean;
}

/** Normalises and checks parsed JSON. Throws an `InputError` that lists what is wrong. */
export function readInput(raw: unknown, machine: Machine, options: ReadOptions = {}): CheckedInput {
  if (!isJsonObject(raw)) {
    const hint = Array.isArray(raw)
      ? ', not a list. A list of steps goes under "steps" or in a steps file'
      : '';
    throw new InputError([{ path: '', message: `The input must be a JSON object of parameters${hint}.` }]);
  }
  const findings = new Findings();
  const document = normaliseInput(raw, options.steps, findings);
  const input = parseOrRefuse(SimulationInput, document, findings);
  checkParameters(input, machine, findings);
  checkListedSteps(input, machine, findings);
  if (!options.stepwise) checkStepsSuffice(input, findings);
  findings.throwIfRefused();
  input.steps.sort((a, b) => a.step - b.step);
  checkExtension(input, machine, findings);
  return { input, document, warnings: findings.warnings };
}

/** The same for one posted step. `rules` must have seen the run's earlier steps. */
export function readStep(raw: unknown, rules: StepRules): { step: InputStep; warnings: string[] } {
  const findings = new Findings();
  const step = parseOrRefuse(InputStep, normaliseSteps([raw], findings)[0], findings);
  rules.check(step, '', findings);
  findings.throwIfRefused();
  return { step, warnings: findings.warnings };
}
