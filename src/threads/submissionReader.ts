import { invalid, validate } from '../contracts/errors';
import { SimulationRequest, Weights } from '../contracts/simulations';
import { encodeJob } from '../formats/nsfsim/job';
import { isJsonObject, type JsonObject } from '../formats/nsfsim/normalise';
import { readInput } from '../formats/nsfsim/readInput';
import { usesNetwork } from '../formats/nsfsim/runRequest';
import { readWeights } from '../formats/weightsFile';
import type { Machine } from '../model/machine';
import { parseJsonText } from '../model/text/jsonText';
import { MISSING_WEIGHTS, provideWeights } from '../solver/qlknn';
import { judge, type Verdict } from './verdict';

export interface AcceptedInput {
  job: Uint8Array<ArrayBuffer>;
  warnings: string[];
  stepsNum: number;
  usesVoltages: boolean;
}

export function readBody(bytes: Uint8Array, warnings: string[]): JsonObject {
  const body = parseJsonText(bytes, 'The request body', warnings);
  if (!isJsonObject(body)) throw invalid(null, 'The request body must be a JSON object.');
  return body;
}

/** The submission's own, or else the installation's. */
export function checkedWeights(given: string | undefined): string {
  const weights = given ?? readWeights();
  if (weights === undefined) throw invalid('qlknn', MISSING_WEIGHTS, 'required');
  provideWeights(weights);
  return weights;
}

/** Reads the body that starts a simulation. The body names its machine, which the host looks up in between. */
export class SubmissionReader {
  private input: unknown;
  private weights?: string;
  private warnings: string[] = [];

  open(bytes: Uint8Array): Verdict<SimulationRequest> {
    return judge(() => {
      this.warnings = [];
      const body = readBody(bytes, this.warnings);
      const { qlknn, ...request } = validate(SimulationRequest.extend({ qlknn: Weights }), body);
      if (body.input === undefined || body.input === null)
        throw invalid('input', 'Input is required', 'required');
      this.input = body.input;
      this.weights = qlknn;
      return request;
    });
  }

  check(machine: Machine, stepwise: boolean): Verdict<AcceptedInput> {
    const raw = this.input;
    this.input = undefined;
    return judge(() => {
      const { input, document, warnings } = readInput(raw, machine, { stepwise });
      const job = encodeJob(machine, document, usesNetwork(input) ? checkedWeights(this.weights) : undefined);
      return {
        job,
        warnings: [...this.warnings, ...warnings],
        stepsNum: input.steps_num,
        usesVoltages: input.control_mode === 1,
      };
    }, 'input');
  }
}
