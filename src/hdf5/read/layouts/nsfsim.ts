import { PARAMETERS, type ParameterKey } from '../../../formats/nsfsim/parameters';
import { FLUX, INPUT_GROUP, MILLISECONDS, OUTPUT_GROUP } from '../../output/format';
import { SIGNAL_UNITS } from '../../output/signals';
import { lengthAt } from '../axes';
import { nameOf, parentOf, partsOf } from '../resolvePath';
import type { StoredDataset } from '../storedDataset';
import type { Layout } from './layout';

const OUTLINE = /^(LIMITER|COILS|VESSELS)$/;

const OTHER_UNITS: [signal: RegExp, unit: string][] = [
  [/^PSIRZ$/, FLUX.name],
  [/^BDRY$/, 'm'],
  [OUTLINE, 'm'],
  [/^F\d+$/, 'A-turns'],
  [/^PASSIVE_CURRENTS\d+$/, 'A'],
  [/^VLOOPS\d+$/, 'Wb'],
  [/^PROBES\d+$/, 'T'],
];

function impliedUnit(path: string): string | undefined {
  const name = nameOf(path);
  if (parentOf(path) === INPUT_GROUP) {
    return (Object.hasOwn(PARAMETERS, name) && PARAMETERS[name as ParameterKey].unit) || undefined;
  }
  const signal = partsOf(path)[2];
  if (name === 'dim_0') return OUTLINE.test(signal) ? 'm' : MILLISECONDS.name;
  if (name.startsWith('dim_')) return signal === 'PSIRZ' ? 'm' : undefined;
  // A requested signal is a current or a voltage, and the file does not say which.
  if (name !== 'data' || !path.startsWith(OUTPUT_GROUP)) return undefined;
  return SIGNAL_UNITS.get(signal) ?? OTHER_UNITS.find(([pattern]) => pattern.test(signal))?.[1];
}

/** NSFsim's output, and ours: a signal is a group of `data` and its coordinates `dim_0`, `dim_1` and so on. */
export function nsfsimLayout({ storage, path, shape }: StoredDataset): Layout | undefined {
  if (![INPUT_GROUP, OUTPUT_GROUP].some((group) => path.startsWith(`${group}/`))) return undefined;
  const axes = (): (string | null)[] =>
    shape.map((length, axis) => {
      const coordinate = `${parentOf(path)}/dim_${axis}`;
      return nameOf(path) === 'data' && lengthAt(storage, coordinate) === length ? coordinate : null;
    });
  return { facts: { implied_unit: impliedUnit(path) ?? null }, axes };
}
