import { mapValues, memoize } from 'es-toolkit';
import { Dataset, type File } from 'h5wasm';
import { traceBoundary } from '../../formats/geqdsk/boundary';
import type { Point } from '../../model/geometry/curves';
import type { Equilibrium } from '../../solver/equilibrium';
import {
  FLUX,
  FORMAT,
  FORMAT_VERSION,
  INPUT_GROUP,
  MILLISECONDS,
  OUTPUT_GROUP,
  TABLE_SIGNALS,
} from './format';

/** Far above any array of a real run, so that a damaged header cannot ask for gigabytes. */
const MAX_VALUES = 1 << 20;

export interface StoredEquilibrium {
  equilibrium: Equilibrium<number[]>;
  twin: string;
  /** How many equilibria the file holds, and the times of its first and last [s]. */
  stored: { count: number; first: number; last: number };
}

function damaged(path: string): Error {
  return new Error(`Its dataset ${path} is missing or not as Separatrix wrote it.`);
}

/** A whole dataset, or one row of it. */
type ReadNumbers = (path: string, row?: number, mayBeAbsent?: boolean) => Float64Array;

/** Looking a dataset up costs more than reading a row, so each is looked up once. */
function readerOf(file: File): ReadNumbers {
  const datasetAt = memoize((path: string) => {
    const dataset = file.get(path);
    if (!(dataset instanceof Dataset) || dataset.metadata.virtual_sources || !dataset.shape)
      throw damaged(path);
    return dataset;
  });
  return (path, row, mayBeAbsent = false) => {
    const dataset = datasetAt(path);
    const shape = dataset.shape!;
    const count = shape.slice(row === undefined ? 0 : 1).reduce((product, length) => product * length, 1);
    if (count === 0 || count > MAX_VALUES || (row !== undefined && !(row < shape[0]))) throw damaged(path);
    const values = row === undefined ? dataset.value : dataset.slice([[row, row + 1]]);
    const numbers =
      values instanceof Float64Array ? values : Float64Array.of(typeof values === 'number' ? values : NaN);
    if (!mayBeAbsent && !numbers.every((value) => Number.isFinite(value))) throw damaged(path);
    return numbers;
  };
}

function nearest(values: readonly number[], wanted: number): number {
  return values.reduce(
    (best, value, i) => (Math.abs(value - wanted) < Math.abs(values[best] - wanted) ? i : best),
    0,
  );
}

function checkFormat({ attrs }: File): void {
  if (attrs.format?.value !== FORMAT) {
    throw new Error(
      'It is not the output of a Separatrix run, so it lacks the p′, FF′ and F that go with a flux map.',
    );
  }
  if (Number(attrs.format_version?.value) > FORMAT_VERSION) {
    throw new Error('A newer version of Separatrix wrote it. Update Separatrix to read it.');
  }
}

interface StoredEquilibria {
  twin: string;
  /** Of the flux maps, and of the steps [s]. */
  times: number[];
  stepTimes: number[];
  read: ReadNumbers;
  stepOf(map: number): number;
  at(map: number): Equilibrium<number[]>;
}

/** Errors speak of the file as "it". */
export function storedEquilibria(file: File): StoredEquilibria {
  checkFormat(file);
  const read = readerOf(file);
  const seconds = (path: string): number[] =>
    Array.from(read(`${OUTPUT_GROUP}/${path}`), (value) => value / MILLISECONDS.perSi);
  const [times, stepTimes] = [seconds('PSIRZ/dim_0'), seconds('IP/dim_0')];
  const stepOf = memoize((map: number): number => nearest(stepTimes, times[map]));
  const equilibriumAt = equilibriaOf(read);
  return {
    twin: String(file.attrs.twin?.value),
    times,
    stepTimes,
    read,
    stepOf,
    at: (map) => equilibriumAt(map, stepOf(map), times[map]),
  };
}

/** The one nearest a time [s]. */
export function readEquilibrium(file: File, time: number): StoredEquilibrium {
  const { twin, times, at } = storedEquilibria(file);
  const [first, last] = [times[0], times[times.length - 1]];
  return {
    equilibrium: at(nearest(times, Math.max(first, Math.min(time, last)))),
    twin,
    stored: { count: times.length, first, last },
  };
}

/** What all the maps share is read once. */
function equilibriaOf(
  readNumbers: ReadNumbers,
): (map: number, step: number, time: number) => Equilibrium<number[]> {
  const read: ReadNumbers = (path, ...rest) => readNumbers(`${OUTPUT_GROUP}/${path}`, ...rest);
  const trace = memoize((name: string) => read(`${name}/data`, undefined, true));
  const [z, r] = ['dim_1', 'dim_2'].map((axis) => Array.from(read(`PSIRZ/${axis}`)));
  const limiterZ = read('LIMITER/data');
  const limiter = Array.from(read('LIMITER/dim_0'), (radius, i): Point => [radius, limiterZ[i]]);
  const [fieldRadius] = readNumbers(`${INPUT_GROUP}/center`);

  return (map, step, time) => {
    function scalar(name: string): number {
      if (!Number.isFinite(trace(name)[step])) throw damaged(`${OUTPUT_GROUP}/${name}/data`);
      return trace(name)[step];
    }
    const psi = read('PSIRZ/data', map);
    if (psi.length !== r.length * z.length || !(r[r.length - 1] > r[0] && z[z.length - 1] > z[0]))
      throw damaged(`${OUTPUT_GROUP}/PSIRZ`);
    const diverted = scalar('IS_DIVERTED') === 1;
    const first: Point = [scalar('RXPT1'), scalar('ZXPT1')];
    const next: Point = [trace('RXPT2')[step], trace('ZXPT2')[step]];
    const flux = {
      psi: { values: Array.from(psi.map((value) => value / FLUX.perSi)), x: r, y: z },
      psiAxis: scalar('PMAG') / FLUX.perSi,
      psiSeparatrix: scalar('PSISEP') / FLUX.perSi,
      axis: [scalar('RMAXIS'), scalar('ZMAXIS')] as const,
    };
    return {
      ...flux,
      time,
      ip: scalar('IP'),
      toroidalField: scalar('BTOR'),
      fieldRadius,
      diverted,
      xPoints: [...(diverted ? [first] : []), ...(Number.isFinite(next[0]) ? [next] : [])],
      boundary: traceBoundary(flux, first),
      limiter,
      tables: mapValues(TABLE_SIGNALS, ([name]) => read(`${name}/data`, map)),
    };
  };
}
