import { useQuery } from '@tanstack/react-query';
import { useAtomValue } from 'jotai';
import { useMemo } from 'react';
import { readScan } from '../../../formats/scan';
import type { ScanEstimate, ScanJob } from '../../../formats/scan/job';
import { isScenario } from '../../../formats/settings';
import { LIMITS } from '../../../model/platform/limits';
import { MISSING_WEIGHTS } from '../../../solver/qlknn';
import { weightsAtom } from '../input-editor';
import { readForm, type Complaints, type ScanForm } from './form';
import type { Source } from './sources';
import { checkingWorker } from './workers';

export type CheckedScan = ScanEstimate & { job: ScanJob };

async function check(
  file: Record<string, unknown>,
  source: Source,
  weights: string | undefined,
): Promise<CheckedScan> {
  const { twin, machine, document, preset } = source;
  if ((file.vary as unknown[]).length === 0) throw new Error('Add a key to vary.');
  const scan = readScan({ ...file, twin, [isScenario(document) ? 'scenario' : 'input']: document });
  const job = { scan, machine, preset };
  const estimate = await checkingWorker().check(job);
  if (estimate.usesNetwork && !weights) throw new Error(MISSING_WEIGHTS);
  return { ...estimate, job: { ...job, weights: estimate.usesNetwork ? weights : undefined } };
}

/** `finish` gives the job under the form's name, once any check that is under way has ended. */
export function useCheckedScan(
  form: ScanForm,
  source: Source | undefined,
): { complaints: Complaints; estimate?: ScanEstimate; error?: Error; finish?(): Promise<ScanJob> } {
  const weights = useAtomValue(weightsAtom);
  const { file, complaints } = useMemo(() => readForm(form), [form]);
  const isTyped = source !== undefined && Object.keys(complaints).length === 0;
  const query = useQuery({
    queryKey: ['scan check', form.source, file, weights !== undefined],
    queryFn: () => check(file, source!, weights),
    enabled: isTyped,
    staleTime: Infinity,
    gcTime: 0,
    retry: false,
    networkMode: 'always',
    structuralSharing: false,
  });
  async function finish(): Promise<ScanJob> {
    const { job } = query.data ?? (await check(file, source!, weights));
    const keys = job.scan.vary.map(({ key }) => key).join(', ');
    const name = form.name.trim() || `${job.machine.name}: ${keys}`.slice(0, LIMITS.nameLength);
    return { ...job, scan: { ...job.scan, name } };
  }
  if (!isTyped) return { complaints };
  return query.error ? { complaints, error: query.error } : { complaints, estimate: query.data, finish };
}
