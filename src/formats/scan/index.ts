import { isJsonObject } from '../nsfsim/normalise';
import { Findings } from '../../model/text/problems';
import { parseOrRefuse } from '../../model/text/schemaIssues';
import { readKey } from '../settings/keyPath';
import { isSampled } from './points';
import {
  SCAN_FORMAT_VERSION,
  SCAN_LIMITS,
  ScanFile,
  VARIATIONS,
  type Scan,
  type Variation,
  type VariationKind,
} from './schema';

export { axesOf, countRuns, DEFAULT_SAMPLES, isSampled, pointsOf } from './points';
export * from './schema';

export function kindOf(variation: unknown): VariationKind {
  const has = (name: string): boolean => isJsonObject(variation) && name in variation;
  return has('values') ? 'list' : has('count') ? 'even' : has('sigma') || has('mean') ? 'normal' : 'uniform';
}

/** What can be checked without the machine. Throws an `InputError` that names each field at fault. */
export function readScan(raw: unknown): Scan {
  const findings = new Findings();
  const refuse = (path: string, problem: string | false): void =>
    void (problem && findings.refuse(path, `${path} ${problem}`));
  if (isJsonObject(raw) && Number(raw.format_version) > SCAN_FORMAT_VERSION) {
    findings.refuse('', 'This scan was written by a newer release. Upgrade Separatrix.');
    findings.throwIfRefused();
  }
  const file = parseOrRefuse(ScanFile, raw, findings);
  const { keys, traces } = SCAN_LIMITS;
  refuse('vary', (file.vary.length < 1 || file.vary.length > keys) && `must name from 1 to ${keys} keys`);
  refuse('traces', file.traces.length > traces && `must number at most ${traces}`);
  refuse('input', !file.input === !file.scenario && 'or scenario must be given, and not both');
  findings.throwIfRefused();

  const vary = file.vary.map((each, i) =>
    parseOrRefuse<Variation>(VARIATIONS[kindOf(each)], each, findings, `vary[${i}]`),
  );
  const places = vary.map(({ key }) => readKey(key).parts.join('.'));
  vary.forEach((variation, i) => {
    refuse(variation.key, places.indexOf(places[i]) < i && 'is varied twice');
    refuse(
      variation.key,
      'from' in variation && variation.from === variation.to && 'needs two different ends',
    );
  });
  for (const key of ['samples', 'method', 'seed'] as const) {
    const isIdle = file[key] !== undefined && !vary.some(isSampled);
    refuse(key, isIdle && 'would have no effect, since no key is sampled: all are lists or even steps');
  }
  refuse(
    'grid',
    file.grid !== 65 && file.scenario !== undefined && 'must be 65, on which scenarios are designed',
  );
  findings.throwIfRefused();
  return { ...file, vary, traces: [...new Set(file.traces)] };
}
