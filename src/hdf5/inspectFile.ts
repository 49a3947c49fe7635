import type { IndexEntry, Refusal } from '../model/files/fileIndex';
import { frameBox, pointBox } from '../model/files/box';
import {
  DatasetError,
  elementOf,
  type DatasetAddress,
  type DatasetInfo,
  type JsonNumber,
  type Summary,
} from '../model/files/dataset';
import { damagedFile } from './libraryErrors';
import { openDataFile, type ByteSource, type DataFile, type PluginSource } from './openDataFile';

export interface DatasetQuery extends DatasetAddress {
  /** An index of the first axis. */
  frame?: number;
  /** One index for each axis. With `frame`, the first may be left out. */
  at?: number[];
}

export interface DatasetReport extends DatasetInfo, Partial<Summary> {
  frame?: number;
  value?: JsonNumber;
}

export interface Listing {
  entries: (DatasetInfo & Pick<IndexEntry, 'kind'>)[];
  complete: boolean;
}

export type Opened = { open: 'ok' } | { open: 'unclean_close'; warning: string };
export type Inspection = Refusal | (Opened & (Listing | DatasetReport));

const UNCLEAN_CLOSE =
  'The writer did not close this file, so its last values may be missing. "h5clear -s" repairs it for other programs.';

function listFile(file: DataFile, listingMs: number): Listing {
  const end = performance.now() + listingMs;
  const hasTime = (): boolean => performance.now() < end && !file.isWornOut;
  const { entries, complete } = file.list(hasTime);
  const byName = new Intl.Collator('en', { numeric: true });
  const described = entries.map(({ path, kind, shape, type, target }) => {
    const known = { path, kind, shape: shape ?? undefined, type, target };
    const isPlain = kind === 'group' || kind === 'alias';
    return isPlain || !hasTime() ? known : { ...known, ...file.describe({ path }, { withAxes: false }) };
  });
  const isComplete = complete && hasTime();
  described.sort((one, other) => {
    const [left, right] = [one.path.split('/'), other.path.split('/')];
    const depth = left.findIndex((name, i) => name !== right[i]);
    if (depth < 0 || depth >= right.length) return left.length - right.length;
    return byName.compare(left[depth], right[depth]) || (left[depth] < right[depth] ? -1 : 1);
  });
  return { entries: described, complete: isComplete };
}

export function reportDataset(file: DataFile, { frame, at, ...address }: DatasetQuery): DatasetReport {
  const report: DatasetReport = file.describe(address);
  const { shape } = report;
  if (!shape || report.message || report.text !== undefined) return report;
  try {
    if (frame !== undefined) report.frame = frame;
    if (at) {
      const index = frame !== undefined && at.length === shape.length - 1 ? [frame, ...at] : at;
      report.value = elementOf(file.read(address, pointBox(index)), 0);
    }
    return {
      ...report,
      ...file.summarise(address, frame === undefined ? undefined : frameBox(shape, frame)),
    };
  } catch (error) {
    if (!(error instanceof DatasetError)) throw error;
    return { ...report, message: error.code, detail: error.message };
  }
}

/** Reports on one dataset or, without a query, lists the file for as long as `listingMs` allows. */
export async function inspectFile(
  source: ByteSource,
  pluginSource: PluginSource,
  query: DatasetQuery | undefined,
  listingMs: number,
): Promise<Inspection> {
  const opened = await openDataFile(source, pluginSource);
  if (opened.open !== 'ok') return opened;
  const { file } = opened;
  const state: Opened = file.uncleanClose
    ? { open: 'unclean_close', warning: UNCLEAN_CLOSE }
    : { open: 'ok' };
  try {
    const content = query ? reportDataset(file, query) : listFile(file, listingMs);
    file.close();
    return { ...state, ...content };
  } catch (error) {
    return damagedFile(error);
  }
}
