import { Scanner, summaryOf, type ScanRun } from '../src/design/scan/scanner';
import { SCAN_LIMITS, type PointSummary } from '../src/formats/scan';
import { checkScan, type ScanEstimate, type ScanJob } from '../src/formats/scan/job';
import type { Solvers } from '../src/solver/solver';

/** What a thread does for a scan, in a browser and in Node alike. */
export interface ScanWorker {
  /** By the limits of a scan that can be stored. */
  check(job: ScanJob): ScanEstimate;
  /** Call it before those below. A stored job comes as its JSON. */
  open(job: ScanJob | string): void;
  run(index: number): Promise<ScanRun>;
  summarise(index: number): Promise<PointSummary>;
  inputOf: Scanner['inputOf'];
  /** The hash of the solver's code. */
  version(): Promise<string>;
}

export function scannerApi(solvers: Solvers): ScanWorker {
  let job: ScanJob;
  let scanner: Scanner;
  return {
    check: (given) => checkScan(given, SCAN_LIMITS.storedRuns),
    open(given) {
      job = typeof given === 'string' ? JSON.parse(given) : given;
      scanner = new Scanner(solvers, job);
    },
    run: (index) => scanner.run(index),
    summarise: async (index) => summaryOf(await scanner.run(index)),
    inputOf: (index) => scanner.inputOf(index),
    version: async () => (await solvers.get(job.machine, job.scan.grid)).version,
  };
}
