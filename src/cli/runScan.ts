import { createHash, randomUUID } from 'node:crypto';
import { writeFile } from 'node:fs/promises';
import { availableParallelism, constants, tmpdir } from 'node:os';
import { join } from 'node:path';
import type { PointSummary, Scan } from '../formats/scan';
import { scanCsv } from '../graphs/scanTable';
import { summaryOf } from '../library/scans';
import { ScanThreads } from '../runner/scanThreads';
import { messageOf, PendingFile } from './files';
import type { ScanOptions } from './options';
import { ProgressBar } from './progress';
import { inputPathsOf } from './readRequest';
import { readScanJob } from './readScanJob';
import { ScanJournal } from './scanJournal';
import { printScanJson, printScanTable } from './scanReport';
import { onStopSignal } from './stopSignals';

const IS_CSV = /\.csv$/i;
const IS_HDF5 = /\.(h5|hdf5)$/i;
const JOURNAL_VERSION = 1;

function* summaries(journal: ScanJournal): Generator<PointSummary> {
  for (const run of journal.runs()) yield summaryOf(run);
}

async function writeOutput(file: PendingFile, scan: Scan, journal: ScanJournal): Promise<void> {
  try {
    await file.write(async () => {
      if (IS_CSV.test(file.path)) return writeFile(file.temporaryPath, scanCsv(scan, summaries(journal)));
      const { writeScanFile } = await import('../hdf5/output/scanFile');
      await writeScanFile(file.temporaryPath, scan, summaries(journal));
    });
    await file.commit();
  } finally {
    file.discard();
  }
}

async function runMissing(threads: ScanThreads, journal: ScanJournal, runs: number): Promise<void> {
  await journal.load();
  const before = journal.done;
  if (before > 0) console.error(`Resuming: ${before} of ${runs} runs are done.`);
  const bar = new ProgressBar(runs - before, process.stderr, undefined, 'runs');
  try {
    await threads.run('run', journal.missing(), (run) => {
      journal.add(run);
      bar.update(journal.done - before);
    });
  } finally {
    bar.clear();
  }
  await journal.load();
}

async function scanAndReport(
  inputPath: string | undefined,
  options: ScanOptions,
  script: URL,
): Promise<void> {
  const { output, workers = availableParallelism() } = options;
  if (output !== undefined && !IS_CSV.test(output) && !IS_HDF5.test(output))
    throw new Error('The name of the output must end in .csv or .h5.');
  const { job, runs, warnings } = await readScanJob(inputPath, options);
  for (const warning of warnings) console.error(`warning: ${warning}`);
  const pending = (path: string): PendingFile => new PendingFile(path, inputPathsOf(inputPath, options));
  // An output that cannot be written is refused before the work, not after it.
  if (output !== undefined) pending(output).discard();

  const threads = new ScanThreads(script, job, Math.min(workers, runs));
  let journal: ScanJournal | undefined;
  let isKept = output !== undefined;
  onStopSignal((signal) => {
    process.exitCode = 128 + constants.signals[signal];
    const advice = isKept ? 'The same command goes on from there.' : 'With -o, a scan can be resumed.';
    void threads.end(
      new Error(`The scan was stopped after ${journal?.done ?? 0} of ${runs} runs. ${advice}`),
    );
  });
  try {
    const identity = createHash('sha256').update(
      JSON.stringify([JOURNAL_VERSION, await threads.version(), job]),
    );
    const stem = output ?? join(tmpdir(), `separatrix-${randomUUID()}`);
    journal = new ScanJournal(`${stem}.${identity.digest('hex').slice(0, 12)}.resume`, runs);
    await runMissing(threads, journal, runs);
    await threads.end();
    if (output !== undefined) await writeOutput(pending(output), job.scan, journal);
    isKept = false;
    if (options.json) await printScanJson(journal.runs(), warnings);
    else printScanTable(job.scan, journal.runs(), output);
  } finally {
    journal?.close(isKept && journal.done > 0);
    await threads.end();
  }
}

export async function runScan(
  inputPath: string | undefined,
  options: ScanOptions,
  script: URL,
): Promise<void> {
  try {
    await scanAndReport(inputPath, options, script);
  } catch (error) {
    const reason = messageOf(error);
    if (options.json) console.log(JSON.stringify({ status: 'failed', reason, warnings: [], runs: [] }));
    console.error(reason.replace(/^/gm, 'error: '));
    process.exitCode ||= 1;
  }
}
