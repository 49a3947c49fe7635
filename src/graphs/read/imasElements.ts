// A mapping names the R of one kind of shape. The elements of every kind are found beside it.
import { countBy, dropRightWhile, memoize, partition, range, uniq } from 'es-toolkit';
import { sizeOf, stridesOf } from '../../model/files/box';
import { GraphError } from '../data';
import { GRAPH_LIMITS } from '../limits';
import { ELEMENT_SHAPES, type Point } from './elementShapes';
import { naming, type Reader } from './quantity';
import { openIfPresent, withShape, type SourceArray } from './sourceArray';

const ANCHORS = ELEMENT_SHAPES.map(({ name, nodes }) => `${name}/${nodes[0]}`.replaceAll('/', '\\2'));
const ANCHOR = new RegExp(`^(.*)geometry([/&.])(?:${ANCHORS.join('|')})$`);
const MOST_NAMED = 8;

export interface Element {
  /** The index of its coil or loop. */
  owner: number;
  turns: number | undefined;
  /** Absent if the file gives no complete shape. */
  rings: Point[][] | undefined;
}

/** A node's values in each element that has any, by the element's indices joined with commas. */
function valuesByElement(
  { file }: Pick<Reader, 'file'>,
  array: SourceArray,
  isList = false,
): Map<string, number[]> {
  if (sizeOf(array.shape) > GRAPH_LIMITS.outlinePoints)
    throw new GraphError(`${withShape(array)} is too large for an outline.`);
  const { values } = naming(array, () => file.read(array.address));
  const outer = isList ? array.shape.slice(0, -1) : array.shape;
  const [width, strides] = [values.length / sizeOf(outer), stridesOf(outer)];
  const found = new Map<string, number[]>();
  for (const i of range(sizeOf(outer))) {
    const own = dropRightWhile([...values.subarray(i * width, (i + 1) * width)], Number.isNaN);
    if (own.length > 0)
      found.set(outer.map((length, axis) => Math.floor(i / strides[axis]) % length).join(), own);
  }
  return found;
}

/** Some writers fill the shapes that they do not use with zeros. */
const isDrawable = (rings: Point[][]): boolean =>
  rings.flat().every(([r, z]) => Number.isFinite(r + z)) && rings.flat().some(([r]) => r !== 0);

const ownerOf = (element: string): number => Number(element.split(',')[0]);

function byIndices(one: string, other: string): number {
  const [left, right] = [one, other].map((element) => element.split(',').map(Number));
  return left.reduce((order, index, axis) => order || index - right[axis], 0);
}

/** Names each coil of which nothing, or not all, is drawn. */
function leftOutNotes({ file }: Reader, anchor: SourceArray, elements: Element[]): string[] {
  const [drawnOf, leftOutOf] = partition(elements, ({ rings }) => rings !== undefined).map((some) =>
    countBy(some, ({ owner }) => owner),
  );
  const lacking = range(anchor.shape[0] ?? 0).filter((index) => !drawnOf[index] || leftOutOf[index]);
  if (lacking.length === 0) return [];
  const labels = naming(anchor, () => file.labelsOf(anchor.address));
  const names = lacking.slice(0, MOST_NAMED).map((index) => {
    const name = labels?.[index]?.trim() || `coil ${index}`;
    return drawnOf[index] ? `part of ${name}` : name;
  });
  const more = lacking.length > MOST_NAMED ? ` and ${lacking.length - MOST_NAMED} more` : '';
  return [`Left out, since the file gives no complete shape: ${names.join(', ')}${more}.`];
}

/** Undefined unless `anchor` is the R of a shape in an IMAS element's `geometry`. */
export function elementsOf(reader: Pick<Reader, 'file'>, anchor: SourceArray): Element[] | undefined {
  const [, prefix, separator] = ANCHOR.exec(anchor.source) ?? [];
  if (!separator) return undefined;
  const at = (node: string, isList?: boolean): Map<string, number[]> => {
    const array = openIfPresent(reader.file, prefix + node.replaceAll('/', separator));
    return array ? valuesByElement(reader, array, isList) : new Map();
  };
  const types = at('geometry/geometry_type');
  const shapes = ELEMENT_SHAPES.map((shape) => ({
    ...shape,
    column: memoize((node: string) => at(`geometry/${shape.name}/${node}`, shape.isList)),
  }));

  /** By the shape that its type names or, failing that, by any that is complete. */
  function ringsOf(element: string): Point[][] | undefined {
    const stated = shapes.filter(({ type }) => type === types.get(element)?.[0]);
    for (const { nodes, column, rings } of [...stated, ...shapes]) {
      if (!column(nodes[0]).has(element)) continue;
      const own = rings(nodes.map((node) => column(node).get(element) ?? []));
      if (isDrawable(own)) return own;
    }
    return undefined;
  }

  const turns = at('turns_with_sign');
  const mentions = [types, turns, ...shapes.map(({ nodes, column }) => column(nodes[0]))];
  const elements = uniq(mentions.flatMap((values) => [...values.keys()])).sort(byIndices);
  return elements.map((element) => ({
    owner: ownerOf(element),
    turns: turns.get(element)?.[0],
    rings: ringsOf(element),
  }));
}

/** Their outlines, for a graph. */
export function imasElements(
  reader: Reader,
  anchor: SourceArray,
): { rings: Point[][]; notes: string[] } | undefined {
  const elements = elementsOf(reader, anchor);
  return (
    elements && {
      rings: elements.flatMap(({ rings }) => rings ?? []),
      notes: leftOutNotes(reader, anchor, elements),
    }
  );
}
