// A scan with all that it takes to run it, and whether it may run.
import { range, uniq } from 'es-toolkit';
import type { Machine } from '../../model/machine';
import { InputError, quote } from '../../model/text/problems';
import { frameLayout } from '../../solver/frame';
import { outputsByName } from '../../solver/namedOutputs';
import type { RunSpec } from '../../solver/runSpec';
import { inputSpec } from '../nsfsim/inputSpec';
import type { JsonObject } from '../nsfsim/normalise';
import { readInput } from '../nsfsim/readInput';
import { usesNetwork } from '../nsfsim/runRequest';
import { toRunSpec } from '../nsfsim/toSpec';
import { checkScenario, readScenario, type Scenario } from '../scenario';
import { changesMachine, withSettings, type Subject } from '../settings';
import { countRuns, pointsOf } from './points';
import { SCAN_LIMITS, type Scan } from './schema';

/** Plain data, so it can be stored or sent to a worker. */
export interface ScanJob {
  scan: Scan;
  machine: Machine;
  /** For a scenario: the input of the machine's first preset, which names the coils that hold the axis. */
  preset?: JsonObject;
  /** QLKNN's file in base 64. */
  weights?: string;
}

export interface ScanEstimate {
  runs: number;
  /** Of one core. It is rough: a step's cost depends on the machine and on how fast the plasma moves. */
  seconds: number;
  usesNetwork: boolean;
  warnings: string[];
}

/** Typical costs [s]. */
const COST = { step: 3e-4, start: 0.03, machine: 0.1, design: 3, fineGrid: 3 };
/** Points that are read before any runs. */
const TRIED = 7;

export type ReadPoint = Subject &
  ({ spec: RunSpec; warnings: string[]; scenario?: undefined } | { scenario: Scenario });

/** Throws an `InputError`. */
export function readPoint({ scan, machine: own }: ScanJob, values: Record<string, number>): ReadPoint {
  const fixed = withSettings({ machine: own, document: (scan.input ?? scan.scenario)! }, scan.set);
  const { machine, document } = withSettings(fixed, values);
  if (scan.scenario) {
    const scenario = readScenario(document);
    checkScenario(scenario, machine);
    return { machine, document, scenario };
  }
  const { input, warnings } = readInput(document, machine);
  return { machine, document, spec: toRunSpec(input, machine), warnings };
}

export function describeCost(seconds: number): string {
  const units = [
    ['year', 31_557_600],
    ['day', 86_400],
    ['hour', 3600],
    ['minute', 60],
    ['second', 1],
  ] as const;
  const [unit, length] = units.find(([, each]) => seconds >= 2 * each) ?? units[4];
  const count = Math.max(1, Number((seconds / length).toPrecision(2)));
  return `about ${count.toLocaleString('en', { maximumFractionDigits: 0 })} ${unit}${count < 1.5 ? '' : 's'}`;
}

function refuse(path: string, message: string): never {
  throw new InputError([{ path, message }]);
}

/** A point that is refused is a result. Only a fault that the values make no difference to is the scan's own. */
function readSome(job: ScanJob, all: Record<string, number>[]): ReadPoint[] {
  const errors: InputError[] = [];
  const points = all.flatMap((values) => {
    try {
      return [readPoint(job, values)];
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      errors.push(error);
      return [];
    }
  });
  if (points.length === 0 && errors.every(({ message }) => message === errors[0].message)) throw errors[0];
  return points;
}

function checkTraces({ scan, preset }: ScanJob, point: ReadPoint): void {
  const spec = point.scenario ? inputSpec(point.machine, preset) : point.spec;
  const outputs = outputsByName(point.machine, frameLayout(point.machine, spec));
  const unknown = scan.traces.find((name) => !outputs.has(name));
  if (unknown !== undefined)
    refuse(
      'traces',
      `traces names ${quote(unknown)}, which is no single result, such as betan or gaps.outer`,
    );
}

/** The same ends with few points between them, so that a scan of any size is judged at once. */
function inMiniature(scan: Scan): Scan {
  const vary = scan.vary.map((each) =>
    'count' in each ? { ...each, count: Math.min(each.count, 3) } : each,
  );
  return { ...scan, vary, samples: Math.min(scan.samples ?? TRIED, TRIED) };
}

/** Throws an `InputError` for a scan that is at fault as a whole, or too large. */
export function checkScan(job: ScanJob, mostRuns: number = SCAN_LIMITS.runs): ScanEstimate {
  const { scan } = job;
  const small = inMiniature(scan);
  const indices = uniq(range(TRIED).map((i) => Math.round((i * (countRuns(small) - 1)) / (TRIED - 1))));
  const points = readSome(job, indices.map(pointsOf(small)));
  if (points.length > 0) checkTraces(job, points[0]);

  const setUp = scan.vary.some(({ key }) => changesMachine(key)) ? COST.machine : 0;
  const costOf = (point: ReadPoint): number =>
    point.scenario
      ? COST.design
      : (COST.start + point.spec.steps * COST.step) * (scan.grid === 65 ? 1 : COST.fineGrid);
  const runs = countRuns(scan);
  const seconds = runs * points.reduce((sum, point) => sum + (setUp + costOf(point)) / points.length, 0);
  if (runs > mostRuns || seconds > SCAN_LIMITS.seconds) {
    const [count, limit] = [runs, mostRuns].map((each) => each.toLocaleString('en'));
    refuse(
      '',
      `This scan has ${count} runs, which would take ${describeCost(seconds)} on one core, by a rough estimate. ` +
        `The limits are ${limit} runs and ${SCAN_LIMITS.seconds / 3600} hours. Take fewer values or shorter runs, or sample in place of a grid.`,
    );
  }
  return {
    runs,
    seconds,
    usesNetwork: points.some((point) =>
      usesNetwork(point.scenario ? (point.scenario.parameters ?? {}) : point.document),
    ),
    warnings: points[0] && !points[0].scenario ? points[0].warnings : [],
  };
}
