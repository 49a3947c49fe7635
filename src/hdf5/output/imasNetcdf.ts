// IMAS's netCDF: a variable for each node, with an axis for each array of structures above it. What is ragged is
// padded, and has its true sizes in a variable NAME:shape.
import type { Dataset } from 'h5wasm';
import {
  childrenOf,
  DICTIONARY_VERSION,
  isLeaf,
  Matrix,
  type Leaf,
  type Structure,
} from '../../formats/imas/tree';
import type { NewFile } from './newFile';

/** netCDF's defaults, which IMAS reads as no value. */
const FILL = { number: 9.969209968386869e36, bigint: -2147483647 };
/** How netCDF marks a dimension that has no values. */
const BARE_DIMENSION = 'This is a netCDF dimension but not a netCDF variable.';

interface Variable {
  /** Of the arrays of structures above it, and its own. */
  above: string[];
  own: string[];
  entries: { at: number[]; shape: number[]; value?: Leaf }[];
}

/** The dictionary's coordinates, for the arrays that we write. */
function dimensionsOf(name: string): string[] {
  if (/^(time|time_slice|profiles_1d|loop\.current)$|\.(data|b0)$/.test(name)) return ['time'];
  if (name.startsWith('time_slice.profiles_1d.')) return ['time_slice.profiles_1d.psi:i'];
  if (name.startsWith('profiles_1d.')) return ['profiles_1d.grid.rho_tor_norm:i'];
  if (name === 'time_slice.profiles_2d.psi')
    return [1, 2].map((axis) => `time_slice.profiles_2d.grid.dim${axis}:i`);
  return [`${name.replace(/\.z$/, '.r')}:i`];
}

function gather(ids: Structure): Map<string, Variable> {
  const variables = new Map<string, Variable>();
  function visit(structure: Structure, prefix: string, above: string[], at: number[]): void {
    for (const [key, node] of childrenOf(structure)) {
      const name = prefix + key;
      const shape =
        node instanceof Matrix
          ? node.shape
          : Array.isArray(node) || node instanceof Float64Array
            ? [node.length]
            : [];
      if (!variables.has(name))
        variables.set(name, { above, own: shape.length > 0 ? dimensionsOf(name) : [], entries: [] });
      const { own, entries } = variables.get(name)!;
      entries.push({ at, shape, value: isLeaf(node) ? node : undefined });
      if (Array.isArray(node))
        node.forEach((each, i) => visit(each, `${name}.`, [...above, ...own], [...at, i]));
      else if (!isLeaf(node)) visit(node, `${name}.`, above, at);
    }
  }
  visit(ids, '', [], []);
  return variables;
}

const product = (sizes: readonly number[]): number => sizes.reduce((all, size) => all * size, 1);
const placeOf = (at: readonly number[], sizes: readonly number[]): number =>
  at.reduce((place, index, axis) => place * sizes[axis] + index, 0);

function writeIds(file: NewFile, group: string, ids: Structure): void {
  const variables = gather(ids);
  const sizes = new Map<string, number>();
  for (const { own, entries } of variables.values())
    for (const { shape } of entries)
      own.forEach((name, axis) => sizes.set(name, Math.max(sizes.get(name) ?? 0, shape[axis])));

  const dataset = (name: string): Dataset => file.root.get(`${group}/${name}`) as Dataset;
  const axes: [name: string, dimensions: string[]][] = [];
  for (const [name, { above, own, entries }] of variables) {
    const path = `${group}/${name}`;
    const [outer, inner] = [above, own].map((dimensions) => dimensions.map((each) => sizes.get(each)!));
    const [shape, kind] = [[...outer, ...inner], typeof entries[0].value];
    const isRagged =
      entries.length < product(outer) || entries.some((entry) => product(entry.shape) < product(inner));
    const labels: Record<string, string> =
      isRagged && (own.length > 0 || kind !== 'undefined')
        ? { sparse: own.length > 0 ? `The sizes are in ${name}:shape` : 'Absent values are fill values' }
        : {};
    if (isRagged && own.length > 0) {
      const counts = new Int32Array(product(outer) * own.length);
      for (const entry of entries) counts.set(entry.shape, placeOf(entry.at, outer) * own.length);
      file.addNumbers(`${path}:shape`, counts, {}, [...outer, own.length]);
      sizes.set(`${own.length}D`, own.length);
      axes.push([`${name}:shape`, [...above, `${own.length}D`]]);
    }
    if (kind === 'undefined') {
      file.addMarker(path, labels);
      continue;
    }
    if (kind === 'string') {
      const texts = Array<string>(product(shape)).fill('');
      for (const { at, value } of entries) texts[placeOf(at, outer)] = value as string;
      file.addText(path, texts, labels, shape);
    } else {
      const numbers =
        kind === 'bigint'
          ? new Int32Array(product(shape)).fill(FILL.bigint)
          : new Float64Array(product(shape)).fill(FILL.number);
      // The matrices of one shot are all of one size.
      for (const { at, value } of entries)
        numbers.set(
          value instanceof Matrix ? value.values : value instanceof Float64Array ? value : [Number(value)],
          placeOf(at, outer) * product(inner),
        );
      file.addNumbers(path, numbers, labels, shape);
    }
    if (!sizes.has(name)) axes.push([name, [...above, ...own]]);
  }
  for (const [name, size] of sizes) {
    if (!variables.has(name)) file.addNumbers(`${group}/${name}`, new Int32Array(size), {});
    dataset(name).make_scale(variables.has(name) ? name : BARE_DIMENSION + String(size).padStart(10));
  }
  for (const [name, dimensions] of axes)
    dimensions.forEach((dimension, axis) => dataset(name).attach_scale(axis, `${group}/${dimension}`));
}

export function writeImasNetcdf(file: NewFile, idss: Record<string, Structure>): void {
  file.root.create_attribute('Conventions', 'IMAS');
  file.root.create_attribute('data_dictionary_version', DICTIONARY_VERSION);
  for (const [name, ids] of Object.entries(idss)) {
    for (const group of [`/${name}`, `/${name}/0`]) file.addGroup(group);
    writeIds(file, `/${name}/0`, ids);
  }
}
