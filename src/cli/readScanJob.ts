import { omitBy } from 'es-toolkit';
import { isJsonObject, type JsonObject } from '../formats/nsfsim/normalise';
import { checkScan, type ScanEstimate, type ScanJob } from '../formats/scan/job';
import { readVariation } from '../formats/scan/variationText';
import { isScenario } from '../formats/settings';
import { readWeights } from '../formats/weightsFile';
import { scanJobOn } from '../library/scans';
import { MISSING_WEIGHTS } from '../solver/qlknn';
import { chooseMachine } from './chooseMachine';
import { readJsonFile } from './files';
import type { ScanOptions } from './options';

/** Whatever the file is, as a scan's. */
function asScanFile(content: unknown): JsonObject {
  if (isJsonObject(content) && 'vary' in content) return content;
  return isScenario(content) ? { scenario: content, twin: (content as JsonObject).twin } : { input: content };
}

/** Options take the place of what a scan's file says. */
export async function readScanJob(
  path: string | undefined,
  options: ScanOptions,
): Promise<ScanEstimate & { job: ScanJob }> {
  const { preset, samples, method, seed, traces } = options;
  if (path !== undefined && preset !== undefined)
    throw new Error('Give an input file or --preset, not both.');
  const warnings: string[] = [];
  const file = path === undefined ? {} : asScanFile(await readJsonFile(path, warnings));
  const vary = options.vary?.map(([key, text]) => readVariation(key, text));
  if (!vary && !file.vary) throw new Error('Say what to vary, as in --vary ech1=0:6:7.');
  const twin =
    options.twin ?? (options.machine === undefined && typeof file.twin === 'string' ? file.twin : undefined);
  const chosen = await chooseMachine({ ...options, twin });
  const steps = options.steps === undefined ? undefined : await readJsonFile(options.steps, warnings);
  const grid = options.grid === '129' ? 129 : undefined;
  const given = omitBy(
    { preset, steps, vary, samples, method, seed, traces, grid },
    (value) => value === undefined,
  );
  const job = await scanJobOn(chosen, {
    ...file,
    ...given,
    twin,
    set: { ...(file.set as object), ...options.set },
  });
  const estimate = checkScan(job);
  if (estimate.usesNetwork && !(job.weights = readWeights(options.qlknn))) throw new Error(MISSING_WEIGHTS);
  return { ...estimate, job, warnings: [...chosen.warnings, ...warnings, ...estimate.warnings] };
}
