// What Python asks for that keeps no state. Long work reports as it goes.
import { availableParallelism } from 'node:os';
import type { Scan, Variation } from '../formats/scan';
import { checkScan } from '../formats/scan/job';
import { readVariation } from '../formats/scan/variationText';
import { design, loadPresets, reconstruct, RESULT_UNITS, starterScenario, TWINS } from '../library';
import type { Design, DesignOptions, ReconstructOptions, Reconstructed, ScanOptions } from '../library';
import { scanJob } from '../library/scans';
import { parseJsonText } from '../model/text/jsonText';
import { ScanThreads } from '../runner/scanThreads';
import { MISSING_WEIGHTS } from '../solver/qlknn';

export type Report = (progress: { share?: number; point?: object }) => void;

/** Each key's values are a variation without its key, or its text. */
type AskedScan = Omit<ScanOptions, 'vary'> & { vary: Record<string, string | object> };

function jobOf({ vary, ...options }: AskedScan): ReturnType<typeof scanJob> {
  const variations = Object.entries(vary).map(([key, values]) =>
    typeof values === 'string' ? readVariation(key, values) : ({ key, ...values } as Variation),
  );
  return scanJob({ ...options, vary: variations });
}

export const jobCalls = (
  scanner: URL,
  report: Report,
): Record<string, (options: never) => Promise<unknown>> => ({
  async twins(): Promise<Record<string, string[]>> {
    const keysOf = async (twin: string): Promise<string[]> => (await loadPresets(twin)).map(({ key }) => key);
    return Object.fromEntries(await Promise.all(TWINS.map(async ({ key }) => [key, await keysOf(key)])));
  },

  readJson: async ({ bytes, name }: { bytes: Uint8Array; name: string }) => parseJsonText(bytes, name, []),

  starter: starterScenario,

  design: (options: DesignOptions): Promise<Design> =>
    design({ ...options, onProgress: (share) => report({ share }) }),

  reconstruct: (options: ReconstructOptions): Promise<Reconstructed[]> =>
    reconstruct({ ...options, onProgress: (share) => report({ share }) }),

  async planScan(options: AskedScan): Promise<{ scan: Scan; units: object; warnings: string[] }> {
    const job = await jobOf(options);
    return { scan: job.scan, units: RESULT_UNITS, warnings: checkScan(job).warnings };
  },

  async scan({
    workers = availableParallelism(),
    ...options
  }: AskedScan & { workers?: number }): Promise<void> {
    const job = await jobOf(options);
    const { runs, usesNetwork } = checkScan(job);
    if (usesNetwork && !job.weights) throw new Error(MISSING_WEIGHTS);
    const threads = new ScanThreads(scanner, job, Math.min(workers, runs));
    let done = 0;
    try {
      await threads.run('summarise', Array(runs).keys(), (point) => report({ share: ++done / runs, point }));
    } finally {
      await threads.end();
    }
  },
});
