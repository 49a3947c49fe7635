// The flux of a thin ring is ψ = far·m²·h(x). Here far and near are the greatest and least distances to the
// ring, x = (near/far)², m = 1 − x, and h = μ0 [(1 − m/2) K(m) − E(m)] / (2π m²). Setting up a machine takes
// millions of values, so h is tabulated: a polynomial on each eighth of each octave of x, good to 1e-9.
import { Vector } from '../math/arrays';
import { LinearSystem } from '../math/dense';
import { MU0, square } from '../math/scalars';
import { mulAdd } from '../math/simd';

const TERMS = 6;
const PIECES = 8 * 64;
/** The exponent and first three bits of x number its piece, and the other bits say where in it x lies. */
const PLACE_BITS = 49;
const PIECE_OF_ONE = 8 * 1023;
const LEAST_X: f64 = 1e-19;

/** From the arithmetic–geometric mean, as μ0/(4 a∞) Σ 2ⁿ⁻¹ cₙ². Unlike K and E, it loses no digits far away. */
function exactShape(x: f64): f64 {
  let a: f64 = 1;
  let b = sqrt(x);
  let sum: f64 = 0;
  for (let weight: f64 = 1; a - b > 1e-12 * a; weight *= 2) {
    const mean = (a + b) / 2;
    sum += weight * square((a - b) / 2);
    b = sqrt(a * b);
    a = mean;
  }
  return (MU0 * sum) / (4 * a * square(1 - x));
}

/** Piece 0 ends at x = 1. Each interpolates at Chebyshev's nodes, in a variable that runs from −1 to 1. */
function tabulate(): Vector {
  const table = Vector.of(PIECES * TERMS);
  const nodes = Vector.of(TERMS);
  const values = Vector.of(TERMS);
  const powers = new LinearSystem(TERMS);
  for (let i = 0; i < TERMS; i++) {
    nodes[i] = Math.cos((Math.PI * (i + 0.5)) / TERMS);
    for (let k = 0; k < TERMS; k++) powers.rows[i][k] = Math.pow(nodes[i], k);
  }
  powers.factor();
  for (let piece = 0; piece < PIECES; piece++) {
    const high = reinterpret<f64>(((PIECE_OF_ONE - piece) as i64) << PLACE_BITS);
    const low = reinterpret<f64>(((PIECE_OF_ONE - piece - 1) as i64) << PLACE_BITS);
    for (let i = 0; i < TERMS; i++) values[i] = exactShape((high + low + nodes[i] * (high - low)) / 2);
    powers.solve(values);
    for (let k = 0; k < TERMS; k++) table[piece * TERMS + k] = values[k];
  }
  return table;
}

const TABLE = tabulate();

/** A class, since only methods can be marked for inlining. */
export class Ring {
  /** One lane's even terms and odd terms. */
  @inline private static halves(piece: i32, power: v128): v128 {
    const at = TERMS * (PIECE_OF_ONE - 1 - piece);
    return mulAdd(TABLE.pair(at), power, mulAdd(TABLE.pair(at + 2), power, TABLE.pair(at + 4)));
  }

  /**
   * [Wb/rad per A] at two points.
   * @param softening squared lengths added to the distances
   */
  @inline static flux(ringR: f64, ringZ: f64, r: v128, z: v128, softening: v128): v128 {
    const dr = f64x2.sub(r, f64x2.splat(ringR));
    const dz = f64x2.sub(z, f64x2.splat(ringZ));
    const nearSquared = mulAdd(mulAdd(softening, dz, dz), dr, dr);
    const difference = f64x2.mul(f64x2.splat(4 * ringR), r);
    const farSquared = f64x2.add(nearSquared, difference);
    const inverse = f64x2.div(f64x2.splat(1), farSquared);
    const x = f64x2.mul(nearSquared, inverse);
    const m = f64x2.mul(difference, inverse);

    // Where rounding takes x to 1, it is held at the end of piece 0, and on the ring itself at the last piece's.
    const bits = f64x2.pmin(f64x2.splat(1 - f64.EPSILON), f64x2.pmax(f64x2.splat(LEAST_X), x));
    const pieces = i64x2.shr_u(bits, PLACE_BITS);
    const fromTwoToFour = v128.or(i64x2.shr_u(i64x2.shl(bits, 64 - PLACE_BITS), 12), f64x2.splat(2));
    const t = f64x2.sub(fromTwoToFour, f64x2.splat(3));
    const tSquared = f64x2.mul(t, t);
    const first = Ring.halves(i32x4.extract_lane(pieces, 0), v128.shuffle<f64>(tSquared, tSquared, 0, 0));
    const second = Ring.halves(i32x4.extract_lane(pieces, 2), v128.shuffle<f64>(tSquared, tSquared, 1, 1));
    const shape = mulAdd(v128.shuffle<f64>(first, second, 0, 2), t, v128.shuffle<f64>(first, second, 1, 3));
    return f64x2.mul(f64x2.mul(f64x2.sqrt(farSquared), f64x2.mul(m, m)), shape);
  }
}
