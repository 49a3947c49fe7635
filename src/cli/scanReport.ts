import { pipeline } from 'node:stream/promises';
import type { Scan } from '../formats/scan';
import type { ScanRun } from '../library/scans';
import { rounded } from '../model/text/digits';
import { resultsJson } from '../model/text/json';
import { printable, table } from './terminalText';

const ROWS_SHOWN = 40;
const SHOWN = ['time', 'ip', 'stored_energy', 'betan', 'q95', 'fusion_gain'] as const;

function* jsonParts(runs: Iterable<ScanRun>, warnings: string[]): Generator<string> {
  yield `{"status":"done","reason":null,"warnings":${printable(JSON.stringify(warnings))},"runs":[`;
  for (const run of runs) yield (run.index > 0 ? ',' : '') + printable(resultsJson(run));
  yield ']}\n';
}

/** Run by run, so that it is never in memory as a whole. */
export function printScanJson(runs: Iterable<ScanRun>, warnings: string[]): Promise<void> {
  return pipeline(jsonParts(runs, warnings), process.stdout, { end: false });
}

export function printScanTable({ vary }: Scan, runs: Iterable<ScanRun>, output: string | undefined): void {
  const rows = [[...vary.map(({ key }) => key), 'status', ...SHOWN.map((name) => `final.${name}`)]];
  const failures = new Map<string, { count: number; reason: string }>();
  const shown = (value: number | null | undefined): string =>
    typeof value === 'number' ? String(rounded(value, 4)) : '–';
  let total = 0;
  for (const { values, status, cause, reason, final } of runs) {
    if (total++ < ROWS_SHOWN)
      rows.push([
        ...Object.values(values).map(String),
        cause ?? status,
        ...SHOWN.map((name) => shown(final?.[name])),
      ]);
    if (cause === null) continue;
    const failure = failures.get(cause) ?? { count: 0, reason: reason! };
    failures.set(cause, { ...failure, count: failure.count + 1 });
  }
  console.log(table(rows));
  if (total > ROWS_SHOWN) console.log(`… and ${total - ROWS_SHOWN} more`);
  const failed = [...failures.values()].reduce((sum, { count }) => sum + count, 0);
  console.log(`\n${total - failed} of ${total} ran to the end.`);
  for (const [cause, { count, reason }] of failures)
    console.log(`${count} failed as ${cause}. The first: ${reason}`);
  console.log(
    output === undefined
      ? 'No file was written; -o FILE.csv or FILE.h5 keeps the results.'
      : `Wrote ${output}.`,
  );
}
