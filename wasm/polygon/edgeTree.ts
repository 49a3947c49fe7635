import { isAtMost, isBetween, Point, side, yOf } from './orientation';
import { Ring } from './ring';

/** Is shown pairs of edges whose boxes meet. Edge i runs from point i to the next. */
export abstract class EdgePairs {
  /** Returns true to end the search. */
  abstract visit(first: i32, second: i32): bool;
}

const ROOT = 1;
/** What `crossings` gives for a point on the ring. It stays negative when a count is added. */
const ON_EDGE = i32.MIN_VALUE >> 2;

/** Boxes round runs of a ring's edges, as a binary heap. Consecutive edges lie together, so nothing is sorted. */
@final
export class EdgeTree {
  private firstLeaf: i32 = 1;
  private boxes: usize = 0;

  constructor(readonly ring: Ring) {
    while (this.firstLeaf < ring.count) this.firstLeaf <<= 1;
    this.boxes = heap.alloc((2 * this.firstLeaf) << 5);
    for (let i = 0; i < this.firstLeaf; i++) {
      const leaf = this.firstLeaf + i;
      if (i >= ring.count) this.setBox(leaf, f64x2.splat(Infinity), f64x2.splat(-Infinity));
      else this.setBox(leaf, f64x2.pmin(ring.at(i), ring.after(i)), f64x2.pmax(ring.at(i), ring.after(i)));
    }
    for (let node = this.firstLeaf - 1; node >= ROOT; node--) {
      const low = f64x2.pmin(this.low(2 * node), this.low(2 * node + 1));
      this.setBox(node, low, f64x2.pmax(this.high(2 * node), this.high(2 * node + 1)));
    }
  }

  /** Pairs an edge of this ring with one of the other. Returns whether the visitor ended the search. */
  searchAgainst(other: EdgeTree, pairs: EdgePairs, node: i32 = ROOT, otherNode: i32 = ROOT): bool {
    if (!isAtMost(this.low(node), other.high(otherNode))) return false;
    if (!isAtMost(other.low(otherNode), this.high(node))) return false;
    const height = clz(node) - clz(this.firstLeaf);
    const otherHeight = clz(otherNode) - clz(other.firstLeaf);
    if (height == 0 && otherHeight == 0)
      return pairs.visit(node - this.firstLeaf, otherNode - other.firstLeaf);
    if (height >= otherHeight)
      return (
        this.searchAgainst(other, pairs, 2 * node, otherNode) ||
        this.searchAgainst(other, pairs, 2 * node + 1, otherNode)
      );
    return (
      this.searchAgainst(other, pairs, node, 2 * otherNode) ||
      this.searchAgainst(other, pairs, node, 2 * otherNode + 1)
    );
  }

  /** Pairs each edge of this ring with later ones. */
  searchWithin(pairs: EdgePairs): bool {
    for (let node = this.firstLeaf - 1; node >= ROOT; node--) {
      if (this.searchAgainst(this, pairs, 2 * node, 2 * node + 1)) return true;
    }
    return false;
  }

  /** 1 inside the ring, -1 outside, and 0 on it. */
  locate(point: Point): i32 {
    const crossings = this.crossings(point, ROOT);
    return crossings < 0 ? 0 : crossings & 1 ? 1 : -1;
  }

  /** How many of a node's edges a ray from the point along +x crosses. */
  private crossings(point: Point, node: i32): i32 {
    if (!isAtMost(point, this.high(node)) || yOf(point) < yOf(this.low(node))) return 0;
    if (node < this.firstLeaf)
      return max(ON_EDGE, this.crossings(point, 2 * node) + this.crossings(point, 2 * node + 1));
    const from = this.ring.at(node - this.firstLeaf);
    const to = this.ring.after(node - this.firstLeaf);
    const where = side(from, to, point);
    if (where == 0) return isBetween(point, from, to) ? ON_EDGE : 0;
    const endsAbove = yOf(to) > yOf(point);
    const startsAbove = yOf(from) > yOf(point);
    return i32(endsAbove != startsAbove && where == (endsAbove ? 1 : -1));
  }

  @inline private low(node: i32): Point {
    return v128.load(this.boxes + (node << 5));
  }
  @inline private high(node: i32): Point {
    return v128.load(this.boxes + (node << 5), 16);
  }
  @inline private setBox(node: i32, low: Point, high: Point): void {
    v128.store(this.boxes + (node << 5), low);
    v128.store(this.boxes + (node << 5), high, 16);
  }
}
