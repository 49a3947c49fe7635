// A scan as a table, with one row for each run.
import type { PointSummary, Scan } from '../formats/scan';
import { SCALARS } from '../solver/quantities';
import { csvRow } from './csv';

const RESULTS = Object.values(SCALARS).map(({ name }) => name);

/** A result's name gets a prefix, since a varied key may have the same, as `ip` does. */
export function* scanCsv({ vary }: Scan, runs: Iterable<PointSummary>): Generator<string> {
  const keys = vary.map(({ key }) => key);
  const own = ['status', 'cause', 'reason', 'steps', 'limits'];
  yield csvRow([...keys, ...own, ...RESULTS.map((name) => `final.${name}`)]);
  for (const { values, status, cause, reason, steps, limits, final } of runs) {
    const results = RESULTS.map((name) => final?.[name] ?? null);
    yield csvRow([
      ...keys.map((key) => values[key]),
      status,
      cause,
      reason,
      steps,
      limits.join(' '),
      ...results,
    ]);
  }
}
