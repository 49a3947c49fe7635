import { z } from 'zod';
import { SourceText, UnitText } from '../model/files/source';
import { GRAPH_LIMITS } from './limits';
import type { GraphKind, GraphTemplate, GraphType } from './template';

export const FREE_GRAPH_VERSION = 1;
export const FREE_TITLE_LENGTH = 100;

/** `unit` is the one shown. A file that states another is converted, and one that states none is taken to be in it. */
const Quantity = z.object({ source: SourceText, unit: UnitText.nullable() });

export const FreeAxis = z.union([
  /** Across, up (which makes a map) or on the slider, against a coordinate. */
  Quantity.extend({ role: z.enum(['x', 'y', 'frame']) }),
  /** One line for each index. */
  z.object({ role: z.literal('trace') }),
  z.object({ role: z.literal('fixed'), index: z.int().min(0) }),
]);
export type FreeAxis = z.infer<typeof FreeAxis>;

/** Any dataset against any other. It is plain JSON, names no file, and is drawn for each file that has its sources. */
export const FreeGraph = z.object({
  version: z.literal(FREE_GRAPH_VERSION),
  /** Never the id of a template. */
  id: z.string().regex(/^free-[\w-]{1,40}$/),
  name: z.string().max(FREE_TITLE_LENGTH),
  value: Quantity,
  /** One for each stored axis of the value. */
  axes: z.array(FreeAxis).max(GRAPH_LIMITS.axes),
});
export type FreeGraph = z.infer<typeof FreeGraph>;

/** What a card shows. */
export type Graph = GraphTemplate | FreeGraph;

export const isFreeGraph = (graph: Graph): graph is FreeGraph => 'version' in graph;

export function kindOf(graph: Graph): GraphKind {
  if (!isFreeGraph(graph)) return graph.kind;
  const has = (wanted: FreeAxis['role']): boolean => graph.axes.some(({ role }) => role === wanted);
  return has('y') ? 'map' : has('frame') ? 'profile' : 'traces';
}

export function typeOf(graph: Graph): GraphType {
  if (!isFreeGraph(graph)) return graph.type.name;
  const kind = kindOf(graph);
  return kind === 'map' ? '2D' : kind === 'profile' ? '1D' : '0D';
}
