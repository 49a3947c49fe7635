// Which graphs the page has, in what order, and which of them it shows.
import { isFreeGraph, typeOf, type Graph } from '../../../graphs/freeGraph';
import type { GraphLayout } from '../../../graphs/graphSettings';
import type { Dimension } from './view';

const FREE_GROUP = 'Free graphs';
const PLACES_IN_A_GROUP = 10_000;

export const groupOf = (graph: Graph): string => (isFreeGraph(graph) ? FREE_GROUP : graph.group.name);

/** Free graphs come first, where one that was just made is seen. */
function defaultPlace(graph: Graph): number {
  return isFreeGraph(graph) ? 0 : graph.group.display_order * PLACES_IN_A_GROUP + graph.display_order;
}

type Order = GraphLayout['graphOrder'];
const placeOf = (graph: Graph, order: Order): number => order[graph.id] ?? defaultPlace(graph);

export function inOrder(graphs: readonly Graph[], order: Order): Graph[] {
  return graphs.toSorted((a, b) => placeOf(a, order) - placeOf(b, order));
}

/** The graphs trade their places, so that hidden ones, and those of a later release, keep theirs among them. */
export function withMove(graphs: readonly Graph[], order: Order, movedId: string, targetId: string): Order {
  const sorted = inOrder(graphs, order);
  const [from, to] = [movedId, targetId].map((id) => sorted.findIndex((graph) => graph.id === id));
  const changed = { ...order };
  let place = -Infinity;
  sorted
    .toSpliced(from, 1)
    .toSpliced(to, 0, sorted[from])
    .forEach((graph, i) => {
      place = Math.max(place + 1, placeOf(sorted[i], order));
      if (place === defaultPlace(graph)) delete changed[graph.id];
      else changed[graph.id] = place;
    });
  return changed;
}

export function hasDimension(graph: Graph, dimension: Dimension): boolean {
  const type = typeOf(graph);
  return dimension === 'All' || dimension === (type === 'PB' || type === 'XY' ? '1D' : type);
}

/** A free graph needs no mapping. */
export function isMapped(graph: Graph, files: readonly { graphs: string[] }[]): boolean {
  return isFreeGraph(graph) || files.some(({ graphs }) => graphs.includes(graph.id));
}

export function withHidden(layout: GraphLayout, ids: readonly string[], isHidden: boolean): GraphLayout {
  const others = layout.hiddenGraphs.filter((id) => !ids.includes(id));
  return { ...layout, hiddenGraphs: isHidden ? [...others, ...ids] : others };
}
