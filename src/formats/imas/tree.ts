// An IDS as plain data. A list is an array of structures, and a bigint one of the dictionary's integers.

/** The newest that conda-forge's OMAS knows. */
export const DICTIONARY_VERSION = '3.39.0';
/** The flux is in Wb, and rises outward for a positive current. */
export const DICTIONARY_COCOS = 11;

export class Matrix {
  constructor(
    readonly values: Float64Array,
    readonly shape: number[],
  ) {}
}

export type Leaf = number | bigint | string | Float64Array | Matrix;
export type Structure = { [name: string]: Node | undefined };
export type Node = Leaf | Structure | Structure[];

export const isLeaf = (node: Node): node is Leaf =>
  typeof node !== 'object' || node instanceof Float64Array || node instanceof Matrix;

/** Without those that are absent or empty, as IMAS stores nothing for them. */
export function childrenOf(structure: Structure): [string, Node][] {
  return Object.entries(structure).filter(
    (entry): entry is [string, Node] => entry[1] !== undefined && (entry[1] as Structure[]).length !== 0,
  );
}

export const outlineOf = (points: readonly (readonly number[])[]): Structure => ({
  r: Float64Array.from(points, ([r]) => r),
  z: Float64Array.from(points, ([, z]) => z),
});
