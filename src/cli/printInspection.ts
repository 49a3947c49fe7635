import { closeSync } from 'node:fs';
import type { InspectorWorker } from '../../workers/inspector';
import { readGeqdsk } from '../formats/geqdsk/read';
import type { DatasetQuery, Inspection } from '../hdf5/inspectFile';
import { InputError } from '../model/text/problems';
import { Thread, WorkerTimeout } from '../runner/workerPool';
import { openOrdinaryFile } from './files';
import { geqdskText } from './geqdskFile';
import type { InspectOptions } from './options';
import { formatGeqdskFacts, formatListing, formatReport } from './inspectionText';
import { printable } from './terminalText';

/** A sound file with a great many datasets stops being listed well before it could pass for a hang. */
const SHARE_FOR_LISTING = 0.6;

function queryOf({ dataset, field, frame, at }: InspectOptions): DatasetQuery | undefined {
  if (dataset !== undefined) return { path: dataset, field, frame, at };
  if ((field ?? frame ?? at) !== undefined) throw new Error('--field, --frame and --at need --dataset.');
  return undefined;
}

/** A damaged file can make the HDF5 library spin or crash, and only a worker can be stopped from outside. */
async function inspectInWorker(script: URL, path: string, options: InspectOptions): Promise<Inspection> {
  const deadlineMs = Math.ceil(1000 * options.timeout);
  const query = queryOf(options);
  const file = openOrdinaryFile(path);
  try {
    // Filters print their own complaints, which must not get into the result.
    const thread = new Thread<InspectorWorker>(script, { stdout: true, stderr: true });
    return await thread.lastCall(
      (api) => api.inspect(file, query, deadlineMs * SHARE_FOR_LISTING),
      deadlineMs,
    );
  } catch (error) {
    if (!(error instanceof WorkerTimeout))
      return { open: 'damaged', detail: 'The HDF5 library failed on the file, so it is probably damaged.' };
    const detail = `The file could not be read within ${options.timeout} s. It is damaged, or needs a longer --timeout.`;
    return { open: 'check_timed_out', detail };
  } finally {
    closeSync(file.descriptor);
  }
}

/** Why the command failed. A message about a dataset that exists is an answer, not a failure. */
function failureOf(inspection: Inspection): string | undefined {
  if (inspection.open !== 'ok' && inspection.open !== 'unclean_close') return inspection.detail;
  if ('entries' in inspection) return undefined;
  return inspection.message === 'not_found' || inspection.message === 'bad_index'
    ? inspection.detail
    : undefined;
}

function printGeqdsk(text: string, path: string, options: InspectOptions): void {
  if (queryOf(options)) throw new Error('A G-EQDSK file has no datasets, so leave out --dataset.');
  try {
    const { facts } = readGeqdsk(text, path);
    console.log(options.json ? JSON.stringify({ open: 'ok', equilibrium: facts }) : formatGeqdskFacts(facts));
  } catch (error) {
    if (!(options.json && error instanceof InputError)) throw error;
    process.exitCode = 1;
    console.log(printable(JSON.stringify({ open: 'damaged', detail: error.message })));
  }
}

export async function printInspection(
  path: string,
  options: InspectOptions,
  workerScript: URL,
): Promise<void> {
  const text = geqdskText(path);
  if (text !== undefined) return printGeqdsk(text, path, options);
  const inspection = await inspectInWorker(workerScript, path, options);
  const failure = failureOf(inspection);
  if (failure !== undefined) process.exitCode = 1;
  if (options.json) return console.log(printable(JSON.stringify(inspection)));
  if (failure !== undefined) return console.error(`error: ${printable(failure)}`);
  if ('warning' in inspection) console.error(`warning: ${inspection.warning}`);
  if ('entries' in inspection) console.log(formatListing(inspection));
  else if ('path' in inspection) console.log(formatReport(inspection));
}
