// One tree of IDSs, written in each of the three forms of IMAS. A list of objects is an array of structures.
import type { File, Group } from 'h5wasm';
import { sampleFile } from '../support/sampleFile';
import { put } from './support';

export const FORMS = ['OMAS', 'backend', 'netCDF'] as const;
type Tree = Record<string, any>;

const isStructure = (value: unknown) => typeof value === 'object' && !Array.isArray(value);
const shapeOf = (value: any): number[] => (Array.isArray(value) ? [value.length, ...shapeOf(value[0])] : []);
const transposed = (value: any) =>
  shapeOf(value).length === 2
    ? value[0].map((_: unknown, i: number) => value.map((row: any) => row[i]))
    : value;
const sizeOf = (shape: number[]) => shape.reduce((size, length) => size * length, 1);
const longest = (lists: number[][]) =>
  lists[0].map((_, axis) => Math.max(...lists.map((list) => list[axis])));

/** Each leaf's values and each array's lengths, by a path with [] for the indices `at`. */
function flatten(tree: Tree) {
  const [leaves, arrays] = [0, 1].map(() => new Map<string, { at: number[]; value: any }[]>());
  const add = (to: typeof leaves, path: string, at: number[], value: any) =>
    to
      .set(path, to.get(path) ?? [])
      .get(path)!
      .push({ at, value });
  (function walk(node: Tree, prefix: string, at: number[]) {
    for (const [name, value] of Object.entries(node)) {
      if (isStructure(value)) walk(value, `${prefix}${name}/`, at);
      else if (!isStructure(value[0])) add(leaves, prefix + name, at, value);
      else {
        add(arrays, `${prefix}${name}[]`, at, value.length);
        value.forEach((element: Tree, i: number) => walk(element, `${prefix}${name}[]/`, [...at, i]));
      }
    }
  })(tree, '', []);
  return { leaves, arrays };
}

function tensor(outer: number[], items: { at: number[]; value: any }[], empty: unknown, padding = empty) {
  const shape = [...outer, ...longest(items.map(({ value }) => shapeOf(value)))];
  const data = new Array(sizeOf(shape)).fill(shape.length > outer.length ? padding : empty);
  const place = (value: any, at: number[]): unknown =>
    Array.isArray(value)
      ? value.forEach((own, i) => place(own, [...at, i]))
      : (data[at.reduce((offset, index, axis) => offset * shape[axis] + index, 0)] = value);
  for (const { at, value } of items) place(value, at);
  return { shape, data: shape.length ? data : data[0] };
}

/** What the data dictionary gives the axes of a leaf, as IMAS-Python names them. */
function leafDimensions(name: string, rank: number, hasOwnTimes: boolean) {
  const beside = (other: string) => name.replace(/\w+$/, other);
  if (rank === 2) return [beside('grid.dim1:i'), beside('grid.dim2:i')];
  if (rank === 0) return [];
  if (/(data|time|current|b0)$/.test(name))
    return [hasOwnTimes && /\.(?!b0)/.test(name) ? beside('time:i') : 'time'];
  if (/^profiles_1d/.test(name)) return ['profiles_1d.grid.rho_tor_norm:i'];
  return [/\.(z|curvature_radii)$/.test(name) ? beside('r:i') : `${name}:i`];
}

/** Padding holds zeros, which only the tables of lengths tell from values. */
function writeTensors(file: File, root: string, ids: Tree, isNetcdf: boolean) {
  const { leaves, arrays } = flatten(ids);
  const hasOwnTimes = ids.ids_properties.homogeneous_time === 0;
  const spell = (path: string) =>
    isNetcdf ? path.replaceAll('[]', '').replaceAll('/', '.') : path.replaceAll('/', '&');
  const axes = new Map<string, string[]>();
  const lengths = new Map<string, number>();
  for (const [path, stored] of leaves) {
    const items = stored.map(({ at, value }) => ({ at, value: isNetcdf ? value : transposed(value) }));
    const holders = [...arrays.keys()].filter((array) => path.startsWith(array));
    const outer = holders.map((array) => Math.max(...arrays.get(array)!.map(({ value }) => value)));
    const isText = typeof items[0].value === 'string';
    const { shape, data } = tensor(outer, items, isText ? '' : isNetcdf ? 9.969209968386869e36 : -9e40, 0);
    const name = spell(path);
    put(file, `${root}/${name}`, data, {
      shape,
      units: isNetcdf && /dim\d$/.test(name) ? 'mixed' : undefined,
    });
    if (shape.length > outer.length && outer.length > 0) {
      const table = tensor(
        outer,
        items.map(({ at, value }) => ({ at, value: shapeOf(value) })),
        0,
      );
      put(file, `${root}/${name}${isNetcdf ? ':shape' : '_SHAPE'}`, Int32Array.from(table.data), {
        shape: table.shape,
      });
    }
    const ofArray = (array: string) =>
      !/(time_slice|profiles_1d)\[\]$/.test(array)
        ? `${spell(array)}:i`
        : hasOwnTimes
          ? `${spell(array)}.time`
          : 'time';
    axes.set(name, [
      ...holders.map(ofArray),
      ...leafDimensions(name, shape.length - outer.length, hasOwnTimes),
    ]);
    axes.get(name)!.forEach((dimension, axis) => lengths.set(dimension, shape[axis]));
  }
  if (!isNetcdf) return;
  const group = file.get(root) as Group;
  const scaleOf = (dimension: string) => (axes.get(dimension)?.length === 2 ? `${dimension}:i` : dimension);
  for (const [dimension, length] of lengths) {
    const isBare = !axes.has(scaleOf(dimension));
    const scale: any = isBare
      ? put(file, `${root}/${scaleOf(dimension)}`, new Float32Array(length))
      : group.get(dimension);
    scale.make_scale(isBare ? 'This is a netCDF dimension but not a netCDF variable.' : dimension);
  }
  for (const [name, dimensions] of axes) {
    if (dimensions.join() === name) continue;
    dimensions.forEach((own, axis) => (group.get(name) as any).attach_scale(axis, `${root}/${scaleOf(own)}`));
  }
}

function writeGroups(group: Group, tree: Tree) {
  for (const [name, value] of Object.entries(tree)) {
    if (isStructure(value) || isStructure(value[0])) writeGroups(group.create_group(name), value);
    else if (typeof value === 'string') group.create_dataset({ name, data: value });
    else group.create_dataset({ name, data: Float64Array.from([value].flat(2)), shape: shapeOf(value) });
  }
}

/** A later occurrence of an IDS is named like `equilibrium_1`. */
export const imasFile = (form: (typeof FORMS)[number], tree: Tree) =>
  sampleFile((file) => {
    if (form === 'OMAS') return writeGroups(file, tree);
    for (const [name, ids] of Object.entries(tree)) {
      const root =
        form === 'netCDF' ? name.replace(/(?:_(\d+))?$/, (_, occurrence = 0) => `/${occurrence}`) : name;
      writeTensors(file, `/${root}`, ids, form === 'netCDF');
    }
  });
