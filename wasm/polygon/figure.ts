import { EdgePairs, EdgeTree } from './edgeTree';
import { coincide, dot, isBetween, Point, side } from './orientation';
import { inwardNormal, Ring } from './ring';

/** Ends the search at two edges of one ring that meet anywhere but at the corner that they share. */
@final
class SelfContacts extends EdgePairs {
  constructor(private readonly ring: Ring) {
    super();
  }

  visit(first: i32, second: i32): bool {
    const ring = this.ring;
    if (second == first + 1) return this.turnsBackAt(second);
    if (first == 0 && second == ring.count - 1) return this.turnsBackAt(0);
    const a = ring.at(first);
    const b = ring.after(first);
    const c = ring.at(second);
    const d = ring.after(second);
    // Edges on one line pass both tests, and do meet, since their boxes do.
    return side(a, b, c) * side(a, b, d) <= 0 && side(c, d, a) * side(c, d, b) <= 0;
  }

  private turnsBackAt(corner: i32): bool {
    const ring = this.ring;
    return ring.turnAt(corner) == 0 && !isBetween(ring.at(corner), ring.before(corner), ring.after(corner));
  }
}

const INSIDE = 1;
const OUTSIDE = 2;
const TOUCHES = 4;

/** Where a path runs relative to a simple ring. It can change sides only at a contact, so those are enough. */
@final
class Course extends EdgePairs {
  private found: i32 = 0;
  private path: Ring;
  private wall: Ring;

  constructor(ring: Ring) {
    super();
    this.path = this.wall = ring;
  }

  /** `INSIDE` and `OUTSIDE`, as far as they apply. Stretches along the wall count as neither. */
  trace(path: EdgeTree, wall: EdgeTree): i32 {
    this.path = path.ring;
    this.wall = wall.ring;
    this.found = 0;
    if (path.ring.count > 1) path.searchAgainst(wall, this);
    if (this.found == 0) this.note(wall.locate(path.ring.at(0)));
    return this.found & ~TOUCHES;
  }

  visit(pathEdge: i32, wallEdge: i32): bool {
    const from = this.path.at(pathEdge);
    const to = this.path.after(pathEdge);
    const corner = this.wall.at(wallEdge);
    const next = this.wall.after(wallEdge);
    const fromSide = side(corner, next, from);
    const toSide = side(corner, next, to);
    const cornerSide = side(from, to, corner);
    // Each edge answers for its first point, and leaves its last to the next edge.
    if (cornerSide == 0 && isBetween(corner, from, to)) {
      if (!coincide(corner, to)) this.note(this.sideAtCorner(wallEdge, to));
    } else if (fromSide == 0 && isBetween(from, corner, next)) {
      if (!coincide(from, next)) this.note(toSide);
    } else if (fromSide * toSide < 0 && cornerSide * side(from, to, next) < 0) {
      this.found |= INSIDE | OUTSIDE;
    }
    return (this.found & (INSIDE | OUTSIDE)) == (INSIDE | OUTSIDE);
  }

  /** The side of the wall on which a path leaves one of its corners. */
  private sideAtCorner(corner: i32, towards: Point): i32 {
    const wall = this.wall;
    const ofArriving = side(wall.before(corner), wall.at(corner), towards);
    const ofLeaving = side(wall.at(corner), wall.after(corner), towards);
    return wall.turnAt(corner) < 0 ? max(ofArriving, ofLeaving) : min(ofArriving, ofLeaving);
  }

  private note(where: i32): void {
    this.found |= where > 0 ? INSIDE : where < 0 ? OUTSIDE : TOUCHES;
  }
}

/** Each move rounds corners to a nanometre, so what reaches no deeper than this into a shape only touches it [mm]. */
const SKIN: f64 = 5e-5;

/** Whether one edge of a convex ring has all of the other ring beyond it, but for their skins. */
function hasSeparatingEdge(ring: Ring, other: Ring): bool {
  for (let edge = 0; edge < ring.count; edge++) {
    const from = ring.at(edge);
    const inwards = inwardNormal(from, ring.after(edge));
    let beyond = 0;
    while (beyond < other.count && dot(f64x2.sub(other.at(beyond), from), inwards) <= 2 * SKIN) beyond++;
    if (beyond == other.count) return true;
  }
  return false;
}

/** A shape, with what has been worked out about it so far. */
@final
export class Figure {
  private builtTree: EdgeTree | null = null;
  private builtCore: Figure | null = null;
  private builtCourse: Course | null = null;
  /** -1 until it is known. */
  private simplicity: i32 = -1;

  constructor(readonly ring: Ring) {}

  /** Whether it bounds an area without crossing or touching itself. */
  get isSimple(): bool {
    if (this.ring.isConvex) return true;
    if (this.simplicity < 0)
      this.simplicity = i32(this.ring.count >= 3 && !this.tree.searchWithin(new SelfContacts(this.ring)));
    return this.simplicity == 1;
  }

  /** Whether they share some area below their skins. Only a simple figure has one. */
  overlaps(other: Figure): bool {
    if (this.ring.isConvex && other.ring.isConvex)
      return !hasSeparatingEdge(this.ring, other.ring) && !hasSeparatingEdge(other.ring, this.ring);
    return this.isSimple && other.isSimple && this.sharesArea(other) && this.core.sharesArea(other.core);
  }

  /** Whether none of the other lies outside, and some of it lies below the skin. */
  contains(other: Figure): bool {
    if (!this.ring.boxHolds(other.ring) || !this.isSimple) return false;
    const course = this.courseOf(other);
    if (course & OUTSIDE) return false;
    return other.isSimple || (this.core.courseOf(other) & INSIDE) != 0;
  }

  private sharesArea(other: Figure): bool {
    // An outline that is nowhere inside or outside of the other is that same outline.
    return this.courseOf(other) != OUTSIDE || other.courseOf(this) != OUTSIDE;
  }

  /** The figure without its skin. */
  private get core(): Figure {
    if (this.builtCore == null) this.builtCore = new Figure(this.ring.inset(SKIN));
    return this.builtCore!;
  }

  private get tree(): EdgeTree {
    if (this.builtTree == null) this.builtTree = new EdgeTree(this.ring);
    return this.builtTree!;
  }

  private courseOf(other: Figure): i32 {
    if (this.builtCourse == null) this.builtCourse = new Course(this.ring);
    return this.builtCourse!.trace(other.tree, this.tree);
  }
}
