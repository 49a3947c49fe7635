import { Dataset, type File } from 'h5wasm';
import type { Equilibrium, Point } from '../../model/equilibrium/equilibrium';
import { FLUX, FLUX_TABLES, FORMAT, FORMAT_VERSION, INPUT_GROUP, MILLISECONDS, OUTPUT_GROUP } from './format';

/** Far above any array of a real run, so that a damaged header cannot ask for gigabytes. */
const MAX_VALUES = 1 << 20;

export interface StoredEquilibrium {
  equilibrium: Equilibrium;
  /** How many equilibria the file holds, and the times of its first and last [s]. */
  stored: { count: number; first: number; last: number };
}

function damaged(path: string): Error {
  return new Error(`Its dataset ${path} is missing or not as Separatrix wrote it.`);
}

/** A whole dataset, or one row of it. */
function readNumbers(file: File, path: string, row?: number): number[] {
  const dataset = file.get(path);
  if (!(dataset instanceof Dataset) || dataset.metadata.virtual_sources || !dataset.shape)
    throw damaged(path);
  const { shape } = dataset;
  const count = shape.slice(row === undefined ? 0 : 1).reduce((product, length) => product * length, 1);
  if (count === 0 || count > MAX_VALUES || (row !== undefined && !(row < shape[0]))) throw damaged(path);
  const values = row === undefined ? dataset.value : dataset.slice([[row, row + 1]]);
  const numbers =
    typeof values === 'number' ? [values] : values instanceof Float64Array ? Array.from(values) : [NaN];
  if (!numbers.every(Number.isFinite)) throw damaged(path);
  return numbers;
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

/** The stored equilibrium nearest a time [s]. Errors speak of the file as "it". */
export function readEquilibrium(file: File, time: number): StoredEquilibrium {
  checkFormat(file);
  const read = (path: string, row?: number): number[] => readNumbers(file, `${OUTPUT_GROUP}/${path}`, row);
  const seconds = (path: string): number[] => read(path).map((value) => value / MILLISECONDS.perSi);
  const mapTimes = seconds('PSIRZ/dim_0');
  const [first, last] = [mapTimes[0], mapTimes[mapTimes.length - 1]];
  const map = nearest(mapTimes, Math.min(time, last));
  const step = nearest(seconds('IP/dim_0'), mapTimes[map]);
  const scalar = (name: string): number => read(`${name}/data`, step)[0];

  const [z, r, psi] = [read('PSIRZ/dim_1'), read('PSIRZ/dim_2'), read('PSIRZ/data', map)];
  const size = r.length;
  const domain = { r_min: r[0], r_max: r[size - 1], z_min: z[0], z_max: z[size - 1] };
  if (psi.length !== size * size || !(domain.r_max > domain.r_min && domain.z_max > domain.z_min)) {
    throw damaged(`${OUTPUT_GROUP}/PSIRZ`);
  }
  const limiterZ = read('LIMITER/data');
  const tables = Object.entries(FLUX_TABLES).map(([key, [name]]) => [key, read(`${name}/data`, map)]);
  const equilibrium: Equilibrium = {
    twin: String(file.attrs.twin?.value),
    time: mapTimes[map],
    domain,
    size,
    psi: psi.map((value) => value / FLUX.perSi),
    ip: scalar('IP'),
    toroidalField: scalar('BTOR'),
    fieldRadius: readNumbers(file, `${INPUT_GROUP}/center`)[0],
    axis: [scalar('RMAXIS'), scalar('ZMAXIS')],
    boundaryPoint: [scalar('RXPT1'), scalar('ZXPT1')],
    psiAxis: scalar('PMAG') / FLUX.perSi,
    psiSeparatrix: scalar('PSISEP') / FLUX.perSi,
    limiter: read('LIMITER/dim_0').map((radius, i): Point => [radius, limiterZ[i]]),
    tables: Object.fromEntries(tables),
  };
  return { equilibrium, stored: { count: mapTimes.length, first, last } };
}
