import { z } from 'zod';
import { validate } from '../contracts/errors';
import { requiredLine } from '../contracts/fields';
import { ScanRequest } from '../contracts/scans';
import type { JsonObject } from '../formats/nsfsim/normalise';
import { readScan, SCAN_LIMITS } from '../formats/scan';
import { checkScan, type ScanJob } from '../formats/scan/job';
import type { Machine } from '../model/machine';
import { checkedWeights, readBody } from './submissionReader';
import { judge, type Verdict } from './verdict';

export interface AcceptedScan {
  /** A `ScanJob` as JSON. */
  job: string;
  name: string;
  digital_twin: string;
  runs: number;
  isSubmitted: boolean;
}

const Request = ScanRequest.extend({
  scan: z.looseObject({ name: requiredLine('Name'), twin: requiredLine('Twin') }),
});

/** Reads the body that stores a scan. The body names its twin, which the host looks up in between. */
export class ScanReader {
  private request?: z.output<typeof Request>;

  /** @returns the twin's key */
  open(bytes: Uint8Array): Verdict<string> {
    return judge(() => (this.request = validate(Request, readBody(bytes, []))).scan.twin);
  }

  check(machine: Machine, preset: JsonObject | undefined): Verdict<AcceptedScan> {
    const { scan: raw, submit, qlknn } = this.request!;
    this.request = undefined;
    return judge(() => {
      const scan = readScan(raw);
      const job: ScanJob = {
        scan,
        machine: { ...machine, drawing: undefined },
        preset: scan.scenario && preset,
      };
      const { runs, usesNetwork } = checkScan(job, SCAN_LIMITS.storedRuns);
      if (usesNetwork) job.weights = checkedWeights(qlknn);
      return { job: JSON.stringify(job), name: raw.name, digital_twin: raw.twin, runs, isSubmitted: submit };
    }, 'scan');
  }
}
